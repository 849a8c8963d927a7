package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.admission.Installation;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.files.RootFiles;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.ReadOnceSettings;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Task;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.loader.Delegation;
import dev.classvault.client.loader.Preloader;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/**
 * A release with its loader. The constructor starts the download and the preloader, but initialises
 * no class of the application.
 */
final class Application {
  /** Set by the start script of an entry. */
  private static final String ENTRY = "classvault.entry";

  private final Release release;
  private final RunningJvm jvm;
  private final Runnable installFiles;
  private final ProtectedLoader loader;
  private final RootFiles files;
  private final ExternalClassPath classPath;
  private final Preloader preloader;
  private final UseOrder order;
  private final boolean preloads;
  private final NextLaunchRecorder recorder;

  Application(
      Installation installation,
      ReleaseClient client,
      Release release,
      RunningJvm jvm,
      Task<Boolean> hooks) {
    this.release = release;
    this.jvm = jvm;
    File launcherJar = installation.jar();
    ReleaseManifest manifest = release.manifest();
    boolean agents = manifest.allowAgents() || !manifest.agentClass().isEmpty();
    boolean extended = agents || !jvm.startingWith(List.of("-Xbootclasspath")).isEmpty();
    ClassLoader parent = Application.class.getClassLoader();
    String named = System.getenv().getOrDefault("CLASSVAULT_FOLDER", "");
    File folder = named.isEmpty() ? launcherJar.getParentFile() : new File(named).getAbsoluteFile();
    files = new RootFiles(release, folder);
    classPath = ExternalClassPath.of(manifest.program().classPath(), folder, files);
    loader =
        new ProtectedLoader(
            release, Delegation.toJdk(parent, launcherJar, extended), files, classPath.urls());

    CacheMaintenance maintenance = client.maintenance(release);
    UseOrder recorded = maintenance.recordedOrder();
    order = recorded != null ? recorded : release.trainedOrder();
    // With no order of use, the main class is asked for by name, ahead of the stream.
    RootEntry main = release.mainClass();
    boolean byName = order.uses().length == 0 && main != null && !main.root().isPublic();
    maintenance.startDownload(
        order, byName ? requireNonNull(main).root().blocksOf(main.row()) : List.of());
    recorder = new NextLaunchRecorder(installation, release, maintenance, jvm, recorded);
    preloader = new Preloader(loader, order);
    // An agent may yet want to transform a class, which it cannot once that is defined.
    preloads = !agents && order.uses().length > 0;
    if (preloads && !isModular()) {
      Threads.start("preload", preloader);
    }
    hooks.get();
    installFiles = files.prepare(launcherJar, loader);
  }

  private boolean isModular() {
    return !release.manifest().program().mainModule().isEmpty();
  }

  Release release() {
    return release;
  }

  /** For when the server names another release. */
  void abandon() {
    preloader.stop();
  }

  /** Makes this the JVM's application, and gives its main method. */
  MainMethod start(LaunchPlan plan, Reporter reporter) {
    ReleaseManifest manifest = release.manifest();
    String mainClass = mainClass(manifest);
    OptionGuard.disableHeapDumps(jvm, manifest);
    installFiles.run();
    Threads.start("jars", () -> files.openAhead(order));
    publishPaths();
    becomeSystemLoader(plan);
    if (isModular()) {
      List<String> options = new ArrayList<>(manifest.jvmOptions());
      options.addAll(jvm.customerOptions());
      ReleaseLayer.define(loader, files, new ModuleOptions(options), mainClass);
      if (preloads) {
        Threads.start("preload", preloader);
      }
    }
    MainMethod main = MainMethod.find(loader, mainClass);
    recorder.start();
    reporter.applicationStarts();
    if (!manifest.agentClass().isEmpty()) {
      startAgent(manifest.agentClass());
    }
    SecurityManagerOption.install(manifest.jvmOptions(), loader);
    return main;
  }

  /** From here on, the JDK's look-ups reach the application. */
  private void becomeSystemLoader(LaunchPlan plan) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      JdkAccess.setSystemClassLoader(loader);
      if (RunningJvm.supportsSecurityManager()) {
        // The launcher's frames lie below main, and must take no permission from it.
        JdkAccess.field("java.security.ProtectionDomain", "hasAllPerm")
            .setBoolean(Application.class.getProtectionDomain(), true);
      }
      if (plan == LaunchPlan.ADAPT_AND_RUN) {
        LateOptions.apply(jvm, JvmOptions.of(release.manifest()), loader);
      }
      boolean mayHoldProvider = !classPath.files().isEmpty();
      for (RootContent root : release.roots()) {
        mayHoldProvider |= root.holdsProvider();
      }
      if (mayHoldProvider) {
        ReadOnceSettings.retrySecurityProviders();
      }
    } catch (ReflectiveOperationException e) {
      throw JdkAccess.unsupported("the application's class loader cannot be installed", e);
    }
  }

  /** Calls the {@code agentmain} of the jar's {@code Launcher-Agent-Class}, as the JVM would. */
  private static void startAgent(String className) {
    try {
      JdkAccess.method(
              "sun.instrument.InstrumentationImpl",
              "loadClassAndCallAgentmain",
              String.class,
              String.class)
          .invoke(JdkAccess.instrumentation(), className, "");
    } catch (ReflectiveOperationException e) {
      Throwable cause = e;
      while (cause instanceof InvocationTargetException wrapper) {
        cause = wrapper.getTargetException();
      }
      throw Failure.setUp(
          "the agent " + className + " did not start: " + cause + ".", "Tell the publisher.");
    }
  }

  private static String mainClass(ReleaseManifest manifest) {
    String entry = System.clearProperty(ENTRY);
    String name = entry == null ? manifest.mainClass() : manifest.program().entries().get(entry);
    if (name == null) {
      throw Failure.setUp(
          "this release has no program called " + entry + ".",
          "Use another start script, or ask the publisher for the current ones.");
    } else if (name.isEmpty()) {
      throw Failure.setUp(
          "this release is a library, with no main class.", "Load it through the embedding API.");
    }
    return name;
  }

  /** Sets the properties that name the class path and the module path. */
  private void publishPaths() {
    List<String> roots = new ArrayList<>();
    for (RootContent root : release.roots()) {
      roots.add(files.path(root).getPath());
    }
    List<String> elements = isModular() ? new ArrayList<>() : roots;
    if (isModular()) {
      System.setProperty("jdk.module.path", String.join(File.pathSeparator, roots));
    }
    for (File file : classPath.files()) {
      elements.add(file.getPath());
    }
    System.setProperty("java.class.path", String.join(File.pathSeparator, elements));
  }
}

package dev.classvault.client.launch;

import dev.classvault.client.boot.SystemLoader;
import dev.classvault.client.helper.JdkUse;
import dev.classvault.client.release.RootEntry;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.files.RootFiles;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.loader.LauncherDelegation;
import dev.classvault.client.loader.Preloader;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A release with its loader. Making one runs none of its code, and changes nothing in the JVM. */
final class Application {
  /** Set by the start script of an entry. */
  private static final String ENTRY = "classvault.entry";

  private final Release release;
  private final RunningJvm jvm;
  private final File launcherJar;
  private final ProtectedLoader loader;
  private final CacheMaintenance upkeep;
  private final RootFiles files;
  private final ExternalClassPath classPath;
  private final Preloader preloader;
  private final boolean preloads;
  private final NextLaunchRecorder aftercare;

  Application(Installation installation, ReleaseClient delivery, Release release, RunningJvm jvm) {
    this.release = release;
    this.jvm = jvm;
    launcherJar = installation.jar();
    ReleaseManifest manifest = release.manifest();
    boolean agents = manifest.allowAgents() || !manifest.agentClass().isEmpty();
    boolean extended = agents || !jvm.startingWith(List.of("-Xbootclasspath")).isEmpty();
    ClassLoader system = ClassLoader.getSystemClassLoader();
    ClassLoader parent = system instanceof SystemLoader facade ? facade.base() : system;
    LauncherDelegation delegation = new LauncherDelegation(parent, extended);
    String named = System.getenv().getOrDefault("CLASSVAULT_FOLDER", "");
    File folder =
        named.isEmpty() ? installation.jar().getParentFile() : new File(named).getAbsoluteFile();
    files = new RootFiles(release, folder);
    classPath = ExternalClassPath.of(manifest.program().classPath(), folder, files);
    loader = new ProtectedLoader(release, delegation, files, classPath.urls());

    UseOrder recorded = delivery.recordedOrder(release);
    UseOrder order = recorded != null ? recorded : release.trainedOrder();
    RootEntry main = release.names().first(manifest.mainClass().replace('.', '/') + ".class");
    upkeep = new CacheMaintenance(delivery, release);
    // With an order, the main class leads the stream, and a request by name would only wait for a
    // new connection.
    boolean streamed = order.uses().length > 0;
    upkeep.begin(
        order,
        streamed || main == null || main.root().isPublic()
            ? List.of()
            : main.root().blocksOf(main.row()));
    preloader = new Preloader(loader, order);
    // An agent may yet want to transform a class, which it cannot once that is defined.
    preloads = !agents && order.uses().length > 0;
    if (preloads && !isModular()) {
      preloader.start();
    }
    aftercare =
        new NextLaunchRecorder(
            installation,
            delivery,
            release,
            upkeep,
            jvm,
            recorded,
            new JdkUse(delegation.inheritedClasses()));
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
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes this the JVM's application, and gives its main method. */
  MainMethod start(Reporter reporter) {
    ReleaseManifest manifest = release.manifest();
    String mainClass = mainClass(manifest);
    release.onFailure(reporter);
    OptionGuard.disarm(jvm, manifest);
    files.install(launcherJar);
    publishPaths();
    if (isModular()) {
      List<String> options = new ArrayList<>(manifest.jvmOptions());
      options.addAll(jvm.users());
      ReleaseLayer.define(loader, files, new ModuleOptions(options), mainClass);
      if (preloads) {
        preloader.start();
      }
    }
    MainMethod main = MainMethod.find(loader, mainClass);
    ConfiguredProviders providers = new ConfiguredProviders(release, loader);
    if (ClassLoader.getSystemClassLoader() instanceof SystemLoader facade) {
      facade.attach(loader);
    }
    Thread.currentThread().setContextClassLoader(loader);
    providers.install();
    aftercare.start();
    reporter.endProgress();
    if (!manifest.agentClass().isEmpty()) {
      LauncherAgentClass.forward(loader, manifest.agentClass());
    }
    SecurityManagerOption.install(manifest.jvmOptions(), loader);
    return main;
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

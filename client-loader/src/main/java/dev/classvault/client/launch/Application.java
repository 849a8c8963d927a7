package dev.classvault.client.launch;

import dev.classvault.client.boot.SystemLoader;
import dev.classvault.client.cds.JdkUse;
import dev.classvault.client.content.Entry;
import dev.classvault.client.content.Release;
import dev.classvault.client.deliver.Delivery;
import dev.classvault.client.deliver.Upkeep;
import dev.classvault.client.jvm.Guard;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.loader.LauncherDelegation;
import dev.classvault.client.loader.Preloader;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.view.Urls;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** A release with its loader. Making one runs none of its code, and changes nothing in the JVM. */
final class Application {
  private static final String VERTX_FILES = "vertx.disableFileCPResolving";

  private final Release release;
  private final RunningJvm jvm;
  private final ProtectedLoader loader;
  private final Upkeep upkeep;
  private final Preloader preloader;
  private final Aftercare aftercare;

  Application(Installation installation, Delivery delivery, Release release, RunningJvm jvm) {
    this.release = release;
    this.jvm = jvm;
    ReleaseManifest manifest = release.manifest();
    boolean agents = manifest.allowAgents() || !manifest.agentClass().isEmpty();
    boolean extended = agents || !jvm.startingWith(List.of("-Xbootclasspath")).isEmpty();
    ClassLoader system = ClassLoader.getSystemClassLoader();
    ClassLoader parent = system instanceof SystemLoader facade ? facade.base() : system;
    LauncherDelegation delegation = new LauncherDelegation(parent, extended);
    loader = new ProtectedLoader(release, delegation, installation.jar());

    UseOrder recorded = delivery.recordedOrder(release);
    UseOrder order = recorded != null ? recorded : release.trainedOrder();
    Entry main = release.names().first(manifest.mainClass().replace('.', '/') + ".class");
    upkeep = new Upkeep(delivery, release);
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
    if (!agents && order.uses().length > 0) {
      preloader.start();
    }
    aftercare =
        new Aftercare(
            installation,
            delivery,
            release,
            upkeep,
            jvm,
            recorded,
            new JdkUse(delegation.inheritedClasses()));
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
    if (manifest.mainClass().isEmpty()) {
      throw Failure.setUp(
          "this release is a library, with no main class.", "Load it through the embedding API.");
    }
    release.onFailure(reporter);
    Guard.disarm(jvm, manifest);
    Urls.install();
    // Vert.x unpacks whole folders of the class path to disk to read one file in them.
    if (release.names().hasFolder("io/vertx/core/") && System.getProperty(VERTX_FILES) == null) {
      System.setProperty(VERTX_FILES, "true");
    }
    MainMethod main = MainMethod.find(loader, manifest.mainClass());
    ConfiguredProviders providers = new ConfiguredProviders(release, loader);
    if (ClassLoader.getSystemClassLoader() instanceof SystemLoader facade) {
      facade.attach(loader);
    }
    Thread.currentThread().setContextClassLoader(loader);
    providers.install();
    aftercare.start();
    reporter.endProgress();
    if (!manifest.agentClass().isEmpty()) {
      Agent.forward(loader, manifest.agentClass());
    }
    return main;
  }
}

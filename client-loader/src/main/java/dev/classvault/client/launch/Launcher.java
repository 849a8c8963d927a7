package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.admission.ServerAdmission;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.release.Release;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.files.HookInstaller;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.cache.StartRecord;
import dev.classvault.client.jvm.Task;
import dev.classvault.common.failure.Failure;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a launch up to the application's main method, in this JVM or by way of a second one. */
final class Launcher implements Consumer<Release> {
  private static final List<String> LOGGING_PROPERTIES =
      List.of("java.util.logging.config.file", "java.util.logging.config.class");

  private final Installation installation;
  private final Reporter reporter;
  private final boolean handedOver = Supervisor.takeOver();
  private final Task<RunningJvm> inspection =
      new Task<>() {
        @Override
        protected RunningJvm work() {
          return RunningJvm.inspect();
        }
      };

  private final Properties hidden = new Properties();
  private @Nullable Task<Boolean> hooks;
  private @Nullable ReleaseClient delivery;
  private @Nullable Application early;
  private boolean downloadedWhole;
  private int exitCode;

  Launcher(Installation installation, Reporter reporter) {
    this.installation = installation;
    this.reporter = reporter;
  }

  /** The method to call, or null if there is nothing left to do but exit. */
  @Nullable MainMethod prepare(String[] arguments) {
    // With these set, TLS or starting a process would start the LogManager, whose classes may be
    // the application's.
    for (String name : LOGGING_PROPERTIES) {
      String value = System.clearProperty(name);
      if (value != null) {
        hidden.put(name, value);
      }
    }
    inspection.start("inspect");
    if (isFetchOnly()) {
      fetch();
      return null;
    } else if (!RunningJvm.hasOwnOptions()
        && inspection.get().own().isEmpty()
        && !inspection.get().holdsPort()) {
      // What the start script does, at the price of one more process.
      AppCache cache = installation.cache();
      List<String> recorded = new StartRecord(cache, installation.jar()).read();
      return relaunch(
          recorded != null ? recorded : JvmOptions.forFirstLaunch(Runtime.version().feature()),
          cache,
          arguments,
          false);
    }
    hooks = installHooks();
    return admit(arguments);
  }

  private Task<Boolean> installHooks() {
    // Says what is wrong if the JVM gave none, before a class that names its types is loaded.
    JdkAccess.instrumentation();
    return new HookInstaller(installation.cache(), installation.jar()).start("hooks");
  }

  private @Nullable MainMethod admit(String[] arguments) {
    ReleaseClient opened =
        installation.deliver(
            handedOver ? ServerAdmission.Check.HANDED_OVER : ServerAdmission.Check.AS_LICENSED,
            reporter);
    delivery = opened;
    Release release = opened.admit(this);
    return run(opened, release, arguments);
  }

  private static boolean isFetchOnly() {
    String mode = System.getenv().getOrDefault("CLASSVAULT_MODE", "");
    if (!mode.isEmpty() && !mode.equals("fetch") && !mode.equals("run")) {
      throw Failure.usage("CLASSVAULT_MODE is \"" + mode + "\".", "Set it to run or fetch.");
    }
    return mode.equals("fetch");
  }

  private void fetch() {
    try (ReleaseClient fetching = installation.deliver(ServerAdmission.Check.ALWAYS, reporter);
        Release release = fetching.admit(cached -> {});
        CacheMaintenance upkeep = new CacheMaintenance(fetching, release)) {
      upkeep.fetchAll();
      // The cache may be read-only from here on, and should hold the patched classes too.
      installHooks().get();
      reporter.endProgress();
      reporter.warn(
          "release "
              + release.held().id()
              + " of "
              + installation.pin().app()
              + " is complete in the cache.");
    }
  }

  /** Starts on the cached release while the server is being asked. None of its code runs yet. */
  @Override
  public void accept(Release cached) {
    try {
      ReleaseClient opened = requireNonNull(delivery);
      if (fits(cached) && !needsUnusedJvm(opened, cached)) {
        early = new Application(installation, opened, cached, inspection.get());
      }
    } catch (Failure | ClassUnavailableError e) {
      // It counts only if this release turns out to be the one to run.
      early = null;
    }
  }

  /**
   * Whether this JVM has the options that the release needs. Throws if it may not run it at all.
   */
  private boolean fits(Release release) {
    ReleaseClient.checkJava(release);
    OptionGuard.check(inspection.get(), release.manifest());
    return inspection.get().satisfies(JvmOptions.of(release.manifest()));
  }

  /** Whether the check has fixed settings in this JVM that the release's own code is to make. */
  private boolean needsUnusedJvm(ReleaseClient opened, Release release) {
    return release.manifest().configuresNetwork() && (downloadedWhole || opened.hasAsked());
  }

  private @Nullable MainMethod run(ReleaseClient opened, Release release, String[] arguments) {
    Application application = early;
    early = null;
    if (application != null && !application.release().held().id().equals(release.held().id())) {
      application.abandon();
      application = null;
    }
    boolean fits = application != null || fits(release);
    boolean used = needsUnusedJvm(opened, release);
    if (used && canHandOver(opened) && downloadWhole(opened, release)) {
      release.close();
      opened.close();
      // A check vouches for the second JVM only briefly, and the download may have been long.
      return admit(arguments);
    }
    if ((used && canHandOver(opened)) || (!fits && !inspection.get().holdsPort())) {
      opened.close();
      List<String> options =
          fits ? inspection.get().own() : JvmOptions.of(release.manifest()).arguments(null);
      return relaunch(options, opened.cache(), arguments, opened.isRemembered());
    }
    if (used) {
      reporter.warn(
          "this JVM has checked the license and cannot be replaced, so it may ignore the application's own settings for TLS and host names."
              + "\nMake the cache writable and use no agent, debugger or JMX port, or give those settings in JAVA_OPTS.");
    }
    if (!fits) {
      reporter.warn(
          "this JVM holds a debugger or JMX port and so cannot be replaced by one with the release's own options."
              + "\nThe start script has them from its next start.");
    }
    release.onFailure(reporter);
    if (application == null) {
      application = new Application(installation, opened, release, inspection.get());
    }
    requireNonNull(hooks).get();
    System.getProperties().putAll(hidden);
    return application.start(reporter);
  }

  /** Completes the release, once. True if that took a download, and the cache has kept it. */
  private boolean downloadWhole(ReleaseClient opened, Release release) {
    if (downloadedWhole || release.isComplete() || release.checkComplete()) {
      return false;
    }
    try (CacheMaintenance upkeep = new CacheMaintenance(opened, release)) {
      upkeep.claim();
      upkeep.begin(List.of());
      // The stream stops on a full disk, where fetching the rest would only fill the heap.
      if (!upkeep.isCompleteWithin(Long.MAX_VALUE) && opened.isRemembered()) {
        upkeep.fetchAll();
      }
    }
    downloadedWhole = true;
    return opened.isRemembered();
  }

  private boolean canHandOver(ReleaseClient opened) {
    RunningJvm jvm = inspection.get();
    return !handedOver && opened.isRemembered() && !jvm.holdsPort() && !jvm.hasAgent();
  }

  private @Nullable MainMethod relaunch(
      List<String> options, AppCache cache, String[] arguments, boolean checked) {
    reporter.endProgress();
    exitCode =
        Supervisor.run(inspection.get(), options, installation.jar(), cache, arguments, checked);
    return null;
  }

  int exitCode() {
    return exitCode;
  }
}

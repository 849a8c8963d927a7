package dev.classvault.client.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.admission.Installation;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.files.HookInstaller;
import dev.classvault.client.helper.HelperTransport;
import dev.classvault.client.helper.NetworkHelper;
import dev.classvault.client.jvm.Environment;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Task;
import dev.classvault.client.release.Release;
import dev.classvault.client.transport.HttpTransport;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.LicenseFile;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prepares the application's main method. In fetch mode, or after supervising another JVM, it exits
 * instead.
 */
final class Launcher {
  /** From the start script: the customer's options, which this JVM was started without. */
  private static final String WITHHELD_OPTIONS = "CLASSVAULT_WITHHELD_OPTIONS";

  private final RunningJvm jvm;
  private final Reporter reporter;
  private final Installation installation;
  private final Supervisor supervisor;

  /** Made of the cached release, while the server was being asked. */
  private @Nullable Application preloaded;

  Launcher(RunningJvm jvm, Reporter reporter, String[] arguments) {
    this.jvm = jvm;
    this.reporter = reporter;
    installation = Installation.locate(takeLicenseVariable());
    supervisor = new Supervisor(installation, jvm, arguments);
  }

  /** A pipe can be read only once, so its text stands in for it. */
  private static String takeLicenseVariable() {
    String value = System.getenv().getOrDefault(LicenseFile.VARIABLE, "");
    value = value.startsWith("/dev/fd/") ? LicenseFile.fromVariable(value).text() : value;
    if (!value.isEmpty() && LicenseFile.isText(value)) {
      Environment.remove(LicenseFile.VARIABLE);
    }
    return value;
  }

  MainMethod prepare() {
    String mode = System.getenv().getOrDefault("CLASSVAULT_MODE", "");
    String withheld = System.getenv(WITHHELD_OPTIONS);
    if (mode.equals("fetch")) {
      throw fetch();
    } else if (!mode.isEmpty() && !mode.equals("run")) {
      throw Failure.usage("CLASSVAULT_MODE is \"" + mode + "\".", "Set it to run or fetch.");
    } else if (withheld != null) {
      throw printOptions(withheld);
    } else if (jvm.launcherOptions().isEmpty() && !jvm.hasAgent()) {
      supervisor.tryRecordedOptions();
    }
    return admit();
  }

  private MainMethod admit() {
    Task<Boolean> hooks = HookInstaller.start(installation.cache(), installation.jar());
    ReleaseClient client =
        installation.client(new HelperTransport(installation.jar(), jvm), reporter, false);
    Release release = client.admit(cached -> preload(client, cached, hooks));
    Application application = preloaded;
    if (application != null && !application.release().id().equals(release.id())) {
      application.abandon();
      application = null;
    }
    LaunchPlan plan = LaunchPlan.of(jvm, release.manifest());
    if (plan == LaunchPlan.RELAUNCH) {
      client.close();
      reporter.endProgress();
      throw supervisor.relaunch(JvmOptions.of(release.manifest()));
    } else if (application == null) {
      application = new Application(installation, client, release, jvm, hooks);
    }
    return application.start(plan, reporter);
  }

  /** Starts on the cached release while the server is being asked. None of its code runs yet. */
  private void preload(ReleaseClient client, Release cached, Task<Boolean> hooks) {
    try {
      if (LaunchPlan.of(jvm, cached.manifest()) == LaunchPlan.RUN) {
        preloaded = new Application(installation, client, cached, jvm, hooks);
      }
    } catch (Failure | ClassUnavailableError e) {
      // If this release turns out to be the one to run, the launch meets the failure again.
    }
  }

  private Error fetch() {
    try (ReleaseClient fetching = installation.client(new HttpTransport(), reporter, true);
        Release release = fetching.admit(cached -> {});
        CacheMaintenance maintenance = fetching.maintenance(release)) {
      maintenance.fetchAll();
      // The cache may be read-only from here on, and should hold the patched classes too.
      HookInstaller.start(installation.cache(), installation.jar()).get();
      reporter.print(
          "release %s of %s is complete in the cache."
              .formatted(release.id(), installation.pin().app()));
    }
    return Reporter.exit(0);
  }

  /**
   * Tells the start script the newest release's options. It asks before it starts a JVM that may
   * open a port, since such a JVM cannot be replaced.
   */
  private Error printOptions(String withheld) {
    for (String word : Supervisor.splitOptions(withheld)) {
      byte[] file =
          word.startsWith("@") ? AppCache.read(new File(word.substring(1)), 1 << 20) : null;
      List<String> options =
          file == null ? List.of(word) : Supervisor.splitOptions(new String(file, UTF_8));
      LateOptions.setProperties(options, NetworkHelper::governsConnections);
    }
    try (ReleaseClient asking = installation.client(new HttpTransport(), reporter, false)) {
      JvmOptions needed = JvmOptions.of(asking.admit(cached -> {}).manifest());
      List<String> recorded = installation.startRecord().read();
      List<String> options =
          recorded != null && needed.matches(recorded) ? recorded : needed.arguments(null);
      System.out.writeBytes(String.join("\n", options).getBytes(UTF_8));
      System.out.flush();
    }
    return Reporter.exit(0);
  }
}

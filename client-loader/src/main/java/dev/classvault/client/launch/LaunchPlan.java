package dev.classvault.client.launch;

import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;

/** What a launch does with a release, given how its JVM was started. */
enum LaunchPlan {
  /** This JVM has the release's options. */
  RUN,

  /**
   * It has not, but it runs an agent, which may hold a port and should start only once, and the
   * options are ones that a running JVM can take on.
   */
  ADAPT_AND_RUN,

  /** Another JVM must run the release. */
  RELAUNCH;

  /** Throws a {@link Failure} if no JVM with this Java and these options may run it. */
  static LaunchPlan of(RunningJvm jvm, ReleaseManifest manifest) {
    ReleaseClient.checkJava(manifest);
    OptionGuard.check(jvm, manifest);
    JvmOptions needed = JvmOptions.of(manifest);
    if (needed.matches(jvm.launcherOptions())) {
      return RUN;
    }
    boolean adaptable =
        jvm.launcherOptions().isEmpty() && LateOptions.unsupported(jvm, needed).isEmpty();
    return jvm.hasAgent() && adaptable ? ADAPT_AND_RUN : RELAUNCH;
  }
}

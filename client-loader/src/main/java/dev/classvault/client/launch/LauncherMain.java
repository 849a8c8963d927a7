package dev.classvault.client.launch;

import dev.classvault.client.helper.BackgroundProcess;
import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Task;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.ChildProcess;
import dev.classvault.proto.crypto.Sealed;
import org.jspecify.annotations.Nullable;

/** Runs a launch, and turns its failures into exit codes. Every argument is the application's. */
final class LauncherMain {
  private LauncherMain() {}

  static void run(String[] arguments, @Nullable Object instrumentation) throws Throwable {
    JdkAccess.grant(instrumentation);
    if (Boolean.getBoolean(BackgroundProcess.ROLE)) {
      BackgroundProcess.run();
      return;
    }
    if (RunningJvm.hasOwnOptions()) {
      new CipherWarmUp().start("ciphers");
    }
    ChildProcess.followParent();
    Reporter reporter = new Reporter();
    MainMethod main;
    try {
      Launcher launcher = new Launcher(Installation.locate(), reporter);
      main = launcher.prepare(arguments);
      if (main == null) {
        System.exit(launcher.exitCode());
        return;
      }
    } catch (Failure e) {
      reporter.accept(e);
      System.exit(e.exitCode());
      return;
    } catch (ClassUnavailableError e) {
      exitIfUnavailable(e);
      throw e;
    }
    try {
      main.invoke(arguments);
    } catch (Throwable thrown) {
      exitIfUnavailable(thrown);
      throw thrown;
    }
  }

  /** Setting up the JDK's ciphers is the longest step of a warm launch, so it starts first. */
  private static final class CipherWarmUp extends Task<Boolean> {
    @Override
    protected Boolean work() {
      Sealed.warmUp(true);
      return true;
    }
  }

  /** The reporter has named the cause already, so a stack trace would only bury it. */
  private static void exitIfUnavailable(Throwable thrown) {
    for (Throwable cause : MainMethod.causes(thrown)) {
      if (cause instanceof ClassUnavailableError unavailable) {
        System.exit(unavailable.exitCode());
      }
    }
  }
}

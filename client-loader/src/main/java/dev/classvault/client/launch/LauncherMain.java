package dev.classvault.client.launch;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.helper.BackgroundProcess;
import dev.classvault.client.jvm.Environment;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Threads;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.ChildProcess;
import dev.classvault.proto.crypto.Sealed;
import org.jspecify.annotations.Nullable;

/** Runs a launch, and turns its failures into exit codes. Every argument is the application's. */
final class LauncherMain {
  private LauncherMain() {}

  static void run(String[] arguments, @Nullable Object instrumentation) throws Throwable {
    Reporter reporter = new Reporter();
    MainMethod main;
    try {
      SecurityManagerOption.checkLauncherIsUnrestricted();
      // Setting up the JDK's ciphers is the longest step of a warm launch, so it starts first.
      if (System.getProperty(RunningJvm.MARKER) != null) {
        Threads.start("ciphers", () -> Sealed.warmUp(true));
      }
      JdkAccess.initialize(instrumentation);
      RunningJvm jvm = RunningJvm.current();
      if (Boolean.getBoolean(BackgroundProcess.ROLE)) {
        BackgroundProcess.run();
        return;
      }
      ChildProcess.followParent(Environment.remove(ChildProcess.PARENT));
      main = new Launcher(jvm, reporter, arguments).prepare();
    } catch (Failure e) {
      reporter.print(e.getMessage());
      throw Reporter.exit(e.exitCode());
    } catch (ClassUnavailableError e) {
      reporter.print(e.getMessage());
      throw Reporter.exit(e.exitCode());
    }
    try {
      main.invoke(arguments);
    } catch (Throwable thrown) {
      for (Throwable cause : MainMethod.causes(thrown)) {
        // The reporter has named the cause, which a stack trace would only bury.
        if (cause instanceof ClassUnavailableError unavailable) {
          System.exit(unavailable.exitCode());
        }
      }
      throw thrown;
    }
  }
}

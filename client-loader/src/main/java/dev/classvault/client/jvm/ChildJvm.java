package dev.classvault.client.jvm;

import dev.classvault.proto.license.LicenseFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** JVMs that work for the launcher. They inherit none of its streams, options or license. */
public final class ChildJvm {
  private static final int LONGEST_MINUTES = 10;

  private ChildJvm() {}

  public static ProcessBuilder quiet(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeAll(RunningJvm.OPTION_VARIABLES);
    builder.environment().remove("CLASSPATH");
    builder.environment().remove(LicenseFile.VARIABLE);
    return builder;
  }

  /** Runs this Java with these options, in this folder if one is given. */
  public static boolean succeeds(List<String> options, @Nullable File folder) {
    List<String> command = new ArrayList<>(options);
    command.add(0, RunningJvm.java().getPath());
    try {
      Process process = quiet(command).directory(folder).start();
      try {
        return process.waitFor(LONGEST_MINUTES, TimeUnit.MINUTES) && process.exitValue() == 0;
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}

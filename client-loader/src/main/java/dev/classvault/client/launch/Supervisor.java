package dev.classvault.client.launch;

import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.LicenseVariable;
import dev.classvault.client.cache.AppCache;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.ChildProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs the launcher again in a second JVM, for options that a running one cannot take on. */
public final class Supervisor {
  private static final String OPTION_FILE = "classvault.option-file";
  private static final String HANDED_OVER = "classvault.handed-over";

  private Supervisor() {}

  /**
   * Returns the second JVM's exit code.
   *
   * @param checked whether this JVM has just been through admission
   */
  public static int run(
      RunningJvm jvm,
      List<String> own,
      File jar,
      AppCache cache,
      String[] arguments,
      boolean checked) {
    List<String> command = new ArrayList<>();
    command.add(RunningJvm.java().getPath());
    command.addAll(own);
    if (checked) {
      command.add("-D" + HANDED_OVER + "=true");
    }
    ProcessBuilder builder = new ProcessBuilder();
    File licenseFile = LicenseVariable.handOver(builder.environment(), cache);
    File optionFile = null;
    try {
      List<String> users = jvm.usersForChild();
      users.remove("-D" + HANDED_OVER + "=true");
      if (!users.isEmpty()) {
        optionFile = write(users, cache);
        command.add("@" + optionFile);
      }
      command.add("-jar");
      command.add(jar.getPath());
      Collections.addAll(command, arguments);
      return ChildProcess.run(builder.command(command));
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot start Java: " + e.getMessage() + ".",
          "Check that this Java is installed whole, and that the cache or the temporary folder is writable.");
    } finally {
      if (optionFile != null) {
        optionFile.delete();
      }
      if (licenseFile != null) {
        licenseFile.delete();
      }
    }
  }

  /**
   * In a private file, since the user may have kept a secret off the command line in the same way.
   */
  private static File write(List<String> options, AppCache cache) throws IOException {
    File file = privateFile(cache);
    StringBuilder text = new StringBuilder(quoted("-D" + OPTION_FILE + "=" + file));
    for (String option : options) {
      // Options from a -XX:Flags file are listed without their dash, and are read again from it.
      if (option.startsWith("-") && !option.startsWith("-D" + OPTION_FILE + "=")) {
        text.append(quoted(option));
      }
    }
    Files.write(file.toPath(), text.toString().getBytes(System.getProperty("native.encoding")));
    return file;
  }

  /** A new name for a file that only this user can read. */
  static File privateFile(AppCache cache) throws IOException {
    return cache.isWritable()
        ? cache.temporaryBeside(cache.file("options"))
        : Files.createTempFile("classvault", null).toFile();
  }

  private static String quoted(String option) {
    return '"'
        + option
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + "\"\n";
  }

  /** Clears what a first JVM left for this one, and says whether it had been through admission. */
  public static boolean takeOver() {
    String optionFile = System.clearProperty(OPTION_FILE);
    if (optionFile != null) {
      new File(optionFile).delete();
    }
    System.clearProperty(JvmOptions.MARKER);
    return System.clearProperty(HANDED_OVER) != null;
  }
}

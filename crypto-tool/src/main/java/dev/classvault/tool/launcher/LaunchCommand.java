package dev.classvault.tool.launcher;

import dev.classvault.proto.layout.LauncherLayout;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts a launcher on this process's Java. The publisher's passphrases do not go with it. */
public final class LaunchCommand {
  private LaunchCommand() {}

  public static ProcessBuilder of(LauncherLayout launcher, Path license, List<String> arguments) {
    String javaHome = System.getProperty("java.home");
    // The script goes to a shell by name, since its folder may be mounted noexec.
    List<String> words =
        new ArrayList<>(
            File.separatorChar == '/'
                ? List.of("/bin/sh", launcher.script().toString())
                : List.of(
                    Path.of(javaHome, "bin", "java").toString(),
                    "-jar",
                    launcher.jar().toString()));
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words);
    Map<String, String> variables = command.environment();
    variables.keySet().removeIf(name -> name.matches("CLASSVAULT_(MODE|FOLDER|.*PASSPHRASE)"));
    variables.put("JAVA_HOME", javaHome);
    variables.put("CLASSVAULT_LICENSE", license.toAbsolutePath().toString());
    return command;
  }
}

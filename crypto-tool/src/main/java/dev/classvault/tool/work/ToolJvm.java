package dev.classvault.tool.work;

import java.nio.file.Path;
import java.util.List;

/** Starts a helper JVM from the Java installation that runs this process. */
public final class ToolJvm {
  private ToolJvm() {}

  /** The environment has no JVM option variables, passphrases or license. */
  public static ProcessBuilder command(List<String> arguments) {
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.command().addAll(arguments);
    command
        .environment()
        .keySet()
        .removeIf(name -> name.matches("CLASSVAULT_.*|.*JAVA_(TOOL_)?OPTIONS"));
    return command;
  }
}

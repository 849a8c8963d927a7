package dev.classvault.tool.work;

import java.nio.file.Path;
import java.util.List;

/** Starts this process's Java for a small job of the tool's own. */
public final class ToolJvm {
  private ToolJvm() {}

  /** No variable adds options to it, and no passphrase or license goes with it. */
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

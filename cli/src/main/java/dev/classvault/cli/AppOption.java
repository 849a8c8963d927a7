package dev.classvault.cli;

import picocli.CommandLine.Option;

/** The {@code --app} of the commands that work on one app. */
final class AppOption {
  @Option(names = "--app", required = true, paramLabel = "NAME", description = "The app's name.")
  String name = "";
}

package dev.classvault.cli;

import picocli.CommandLine.Option;
import java.nio.file.Path;

/** The {@code --license} of the commands that read a customer's file. */
final class LicenseOption {
  @Option(
      names = "--license",
      required = true,
      defaultValue = "${env:CLASSVAULT_LICENSE}",
      paramLabel = "FILE",
      description = "The license file. Default: CLASSVAULT_LICENSE.")
  Path file = Path.of("");
}

package dev.classvault.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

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

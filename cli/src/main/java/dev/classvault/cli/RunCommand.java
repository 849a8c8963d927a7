package dev.classvault.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run a licensed application. Its input, output and exit code are its own.",
    customSynopsis = "classvault run --license FILE [-- ARGS]",
    footer = {"%nExample:", "  classvault run --license shop.license -- --port 8080"})
final class RunCommand implements Callable<Integer> {
  private final List<String> arguments;

  @Mixin LaunchLicenseOption license = new LaunchLicenseOption();

  RunCommand(List<String> arguments) {
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException {
    return license.launch(arguments, Map.of());
  }
}

package dev.classvault.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Download a license's release whole into the cache, without running it.",
    footer = {
      "%nExample:",
      "  CLASSVAULT_CACHE=/opt/shop/cache classvault fetch --license shop.license"
    })
final class FetchCommand implements Callable<Integer> {
  @Mixin LaunchLicenseOption license = new LaunchLicenseOption();

  @Override
  public Integer call() throws IOException {
    return license.launch(List.of(), Map.of("CLASSVAULT_MODE", "fetch"));
  }
}

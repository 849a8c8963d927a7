package dev.classvault.cli;

import dev.classvault.tool.Publisher;
import dev.classvault.tool.launcher.Bundles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Write a launcher, a license and the sealed release to a folder that needs no server.",
    footer = {"%nExample:", "  classvault bundle --license shop.license --out shop-offline"})
final class BundleCommand implements Callable<Integer> {
  @Mixin LicenseOption license = new LicenseOption();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  Path out = Path.of("");

  @Mixin StoreOption store = new StoreOption();

  @Override
  public Integer call() throws IOException {
    try (Publisher publisher = store.open()) {
      Bundles.Bundle bundle = publisher.bundle(license.file, out);
      Terminal.info(
          "Bundled release "
              + ReleaseView.title(bundle.release())
              + " for "
              + bundle.license().terms().title()
              + ".");
      Terminal.suggest("hand over the folder; the customer starts " + bundle.layout().script());
    }
    return 0;
  }
}

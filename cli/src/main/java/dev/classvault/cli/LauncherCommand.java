package dev.classvault.cli;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Write the launcher that customers start. It is the same for all of them.",
    footer = {"%nExample:", "  classvault launcher --app shop --out dist"})
final class LauncherCommand implements Callable<Integer> {
  @Mixin AppOption app = new AppOption();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for NAME, NAME.cmd and NAME.jar.")
  Path out = Path.of("");

  @Mixin StoreOption store = new StoreOption();

  @Override
  public Integer call() throws IOException {
    try (Publisher publisher = store.open()) {
      LauncherLayout files = publisher.launcher(app.name, out);
      Terminal.info(
          "Wrote " + files.script() + ", " + files.windowsScript() + " and " + files.jar() + ".");
      if (files.entries() == null) {
        Terminal.info(
            "No release of "
                + app.name
                + " could be read from the store; if one is packed with --entry, run this again for its scripts.");
      } else {
        for (String entry : files.entries()) {
          Terminal.info(
              "Wrote " + files.script(entry) + " and " + files.windowsScript(entry) + ".");
        }
      }
      Terminal.info(
          "A customer puts the license at "
              + files.license()
              + " and starts "
              + files.script()
              + ".");
    }
    Terminal.suggest("classvault serve" + store.asArgument());
    return 0;
  }
}

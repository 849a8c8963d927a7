package dev.classvault.cli;

import dev.classvault.common.process.ShellQuoting;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --store} option, and the publisher that it and the environment describe. */
final class StoreOption {
  @Option(
      names = "--store",
      paramLabel = "STORE",
      description =
          "A folder or s3://bucket/prefix. Default: CLASSVAULT_STORE, or store/ in CLASSVAULT_HOME.")
  @Nullable String store;

  PublisherSettings settings() {
    PublisherSettings settings =
        PublisherSettings.fromEnvironment().withListener(Terminal.LISTENER);
    return store == null ? settings : settings.withStore(store);
  }

  Publisher open() {
    return new Publisher(settings().withPassphrase(Prompts::passphrase));
  }

  /** This option as shell text, to append to a suggested command. Empty if it was not given. */
  String asArgument() {
    return store == null ? "" : " --store " + ShellQuoting.quote(store);
  }
}

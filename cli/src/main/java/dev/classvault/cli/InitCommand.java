package dev.classvault.cli;

import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Make keys, an empty store and a TLS certificate.",
    footer = {"%nExample:", "  classvault init --host apps.example.com"})
final class InitCommand implements Callable<Integer> {
  @Option(
      names = "--host",
      paramLabel = "NAME",
      description = "A name or address of the server; localhost is always included. Repeatable.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--seal",
      description = "Seal the keys with a passphrase. Setting CLASSVAULT_PASSPHRASE does the same.")
  boolean seal;

  @Option(
      names = "--anew",
      description = "Start an empty store for keys that have published to another.")
  boolean anew;

  @Mixin StoreOption store = new StoreOption();

  @Override
  public Integer call() throws IOException {
    PublisherSettings settings = store.settings().withPassphrase(Prompts::firstPassphrase);
    boolean sealed =
        seal || PublisherSettings.variable(PublisherSettings.PASSPHRASE_VARIABLE).isPresent();
    try (Publisher publisher = new Publisher(settings)) {
      if (hosts.isEmpty() && !seal && publisher.startStore(anew)) {
        Terminal.print(
            "Started the store " + settings.store() + " for the keys in " + settings.keys() + ".");
      } else {
        TlsFolder.Issued tls = publisher.init(hosts, sealed);
        new Table()
            .row("Keys", settings.keys() + (sealed ? ", sealed" : ""))
            .row("Store", settings.store())
            .row("TLS", KeysCommand.describe(settings, tls))
            .print(Terminal::print);
        Terminal.info("Back up the keys: without them, no customer can get another release.");
      }
    }
    Terminal.suggest("classvault pack app.jar --app NAME" + store.asArgument());
    return 0;
  }
}

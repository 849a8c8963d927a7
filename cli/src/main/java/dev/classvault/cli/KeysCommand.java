package dev.classvault.cli;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.Settings;
import dev.classvault.tool.license.Rotation;
import dev.classvault.tool.rekey.KeyReplacement;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Rotate, replace and seal keys, and reissue the TLS certificate.",
    footer = {"%nExample:", "  classvault keys rotate --app shop"})
final class KeysCommand {
  @Command(
      description = "Close later releases to revoked and expired licenses. Run it again to resume.",
      footer = {"%nExample:", "  classvault keys rotate --app shop"})
  void rotate(@Mixin AppOption app, @Mixin StoreOption store) throws IOException {
    try (Publisher publisher = store.open()) {
      Rotation.Result result = publisher.rotate(app.name);
      Terminal.print(
          app.name
              + " is at epoch "
              + result.epoch()
              + ": "
              + Table.count(result.granted(), "license")
              + " granted, "
              + result.closed()
              + " revoked or expired, "
              + result.skipped()
              + " skipped.");
    }
    Terminal.next("classvault pack INPUT --app " + app.name + store.repeated());
  }

  @Command(
      description =
          "Replace both signing keys, and sign every record again. Customers change nothing. Run it again to resume.",
      footer = {"%nExample:", "  classvault keys replace --root-key /media/safe/root.key"})
  void replace(
      @Option(
              names = "--root-key",
              paramLabel = "FILE",
              description = "The root key. Default: keys/root.key.")
          @Nullable Path rootKey,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      KeyReplacement.Result result = publisher.replaceSigningKeys(rootKey);
      Table table = new Table().row("SIGNED AGAIN", "WHAT IT SAYS");
      result.vouched().forEach(record -> table.row(record.name(), record.description()));
      table.print(Terminal::print);
      Terminal.say(
          "Key list "
              + result.keyList()
              + " admits only the new keys. Back up keys/ and the store, and copy the keys to wherever else you sign.");
      Terminal.next(
          "if a key was stolen, read the list, revoke licenses that are not yours, rotate each app, and pack again");
    }
  }

  @Command(
      description =
          "Issue a new server key and certificate, good for 730 days. Customers change nothing.",
      footer = {"%nExample:", "  classvault keys tls --host apps2.example.com"})
  void tls(
      @Option(
              names = "--host",
              paramLabel = "NAME",
              description = "A name or address to add. Repeatable.")
          @Nullable List<String> added,
      @Option(names = "--only", description = "Drop the hosts of the present certificate.")
          boolean only,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      List<String> hosts = new ArrayList<>(only ? List.of() : publisher.settings().tls().hosts());
      hosts.addAll(added == null ? List.of() : added);
      if (hosts.isEmpty() && !only) {
        throw Failure.setUp(
            "cannot read the server's names from " + publisher.settings().tls().chain() + ".",
            "Name each with --host, or give --only for localhost alone.");
      }
      Terminal.print(describe(publisher.settings(), publisher.reissueTls(hosts)));
    }
    Terminal.next("copy tls/ to each server that runs elsewhere");
  }

  @Command(
      description =
          "Seal the keys with a new passphrase, from a prompt or CLASSVAULT_NEW_PASSPHRASE.",
      footer = {"%nExample:", "  classvault keys passphrase"})
  void passphrase(
      @Option(names = "--remove", description = "Unseal them instead.") boolean remove,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      publisher.changePassphrase(remove ? null : Prompts::newPassphrase);
      Terminal.say(
          (remove ? "Unsealed" : "Sealed") + " the keys in " + publisher.settings().keys() + ".");
    }
  }

  static String describe(Settings settings, TlsFolder.Issued tls) {
    return settings.tls().chain()
        + ", until "
        + LocalDate.ofInstant(tls.expires(), ZoneOffset.UTC)
        + ", for "
        + String.join(" ", tls.hosts());
  }
}

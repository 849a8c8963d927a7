package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.license.Rotation;
import dev.classvault.tool.rekey.ResigningReview;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
      Terminal.print(describe(app.name, publisher.rotate(app.name)));
    }
    Terminal.suggest("classvault pack INPUT --app " + app.name + store.asArgument());
  }

  @Command(
      description =
          "List every record, and once you confirm, sign them with new keys. Customers change nothing. Run it again to resume.",
      footer = {"%nExample:", "  classvault keys replace --root-key /media/safe/root.key"})
  void replace(
      @Option(
              names = "--root-key",
              paramLabel = "FILE",
              description = "The root key. Default: keys/root.key.")
          @Nullable Path rootKey,
      @Option(
              names = "--drop",
              paramLabel = "RECORD",
              description = "Delete this record of the list, and do not sign it. Repeatable.")
          @Nullable List<String> dropped,
      @Option(
              names = "--confirm",
              paramLabel = "CODE",
              description =
                  "Confirm the list that an earlier run showed with this code, in place of a prompt.")
          @Nullable String code,
      @Mixin StoreOption store)
      throws IOException {
    if (rootKey != null && Terminal.isStandardStream(rootKey)) {
      throw Failure.usage(
          "the root key is not read from stdin.", "Give --root-key the name of its file.");
    }
    try (Publisher publisher = store.open()) {
      publisher.replaceSigningKeys(
          rootKey,
          dropped == null ? Set.of() : Set.copyOf(dropped),
          review -> confirm(review, code));
      Terminal.info(
          "The store admits only the new keys. Back up keys/ and the store, and copy the keys to wherever else you sign.");
      Terminal.suggest("if a key was stolen, rotate each app, and pack each channel again");
    }
  }

  private static boolean confirm(ResigningReview review, @Nullable String code) {
    Table table = new Table().row("TO DO", "RECORD", "WHAT IT SAYS");
    review
        .records()
        .forEach(
            record ->
                table.row(
                    record.dropped() ? "delete" : "sign", record.name(), record.description()));
    table.print(Terminal::print);
    if (code == null) {
      return Prompts.confirms(
          "The new keys will vouch for all that they sign, a thief's work included.");
    }
    boolean matches = code.strip().equals(review.code());
    if (!matches) {
      Terminal.LISTENER.notice("that code is for another list; read this one.");
    }
    return matches;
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
    Terminal.suggest("copy tls/ to each server that runs elsewhere");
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
      Terminal.info(
          (remove ? "Unsealed" : "Sealed") + " the keys in " + publisher.settings().keys() + ".");
    }
  }

  static String describe(String app, Rotation.Result result) {
    return app
        + " is at epoch "
        + result.epoch()
        + ": "
        + Table.count(result.granted(), "license")
        + " granted, "
        + result.closed()
        + " revoked or expired, "
        + result.skipped()
        + " skipped.";
  }

  static String describe(PublisherSettings settings, TlsFolder.Issued tls) {
    return settings.tls().chain()
        + ", until "
        + LocalDate.ofInstant(tls.expires(), ZoneOffset.UTC)
        + ", for "
        + String.join(" ", tls.hosts());
  }
}

package dev.classvault.cli;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.license.Renewal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Issue, list, show, renew and revoke licenses.",
    footer = {"%nExample:", "  classvault license list --app shop"})
final class LicenseCommand {
  private static final String ID = "The license's id.";
  private static final String EXPIRES =
      "The last day that it is good for, in UTC, as in 2030-12-31; or never.";
  private static final String OFFLINE =
      "How long the application may start from its cache while no server answers.";
  private static final String RECHECK = "How long after a check a launch may skip the server.";

  @Command(
      description = "Write a customer's license file, and print its id.",
      footer = {
        "%nExample:",
        "  classvault license issue --app shop --to \"Example Ltd\" --expires 2030-12-31 \\",
        "      --server https://apps.example.com:8443 --out shop.license"
      })
  void issue(
      @Mixin AppOption app,
      @Option(
              names = "--to",
              required = true,
              paramLabel = "CUSTOMER",
              description = "The customer's name.")
          String customer,
      @Option(
              names = "--server",
              required = true,
              paramLabel = "URL",
              description = "An https URL of the server. Repeat it for fail-over.")
          List<String> servers,
      @Option(
              names = "--out",
              required = true,
              paramLabel = "FILE",
              description =
                  "The file to write, which must be new; or - for stdout, in place of the id.")
          Path out,
      @Option(
              names = "--channel",
              defaultValue = Names.DEFAULT_CHANNEL,
              paramLabel = "NAME",
              description = "The channel that it follows. Default: stable.")
          String channel,
      @Option(names = "--expires", paramLabel = "DATE", description = EXPIRES + " Default: never.")
          @Nullable LocalDate expires,
      @Option(names = "--offline", paramLabel = "SPAN", description = OFFLINE + " Default: 72h.")
          @Nullable Duration offline,
      @Option(
              names = "--recheck",
              defaultValue = "0",
              paramLabel = "SPAN",
              description = RECHECK + " Default: 0.")
          Duration recheck,
      @Mixin StoreOption store)
      throws IOException {
    LicenseRequest request =
        LicenseRequest.of(app.name, customer, servers.toArray(String[]::new))
            .onChannel(channel)
            .expiring(expires)
            .withGrace(offline == null ? LicenseRequest.DEFAULT_OFFLINE : offline, recheck);
    try (Publisher publisher = store.open()) {
      boolean toStdout = Terminal.isStandardStream(out);
      LicenseStatus license =
          toStdout ? issueToStdout(publisher, request) : publisher.issue(request, out);
      if (!toStdout) {
        Terminal.print(license.terms().id());
      }
      Terminal.info(
          "Wrote " + (toStdout ? "the license" : out) + ", a secret for this customer alone.");
      announce(license);
    }
    Terminal.suggest("classvault launcher --app " + app.name + " --out DIR");
  }

  /** Prints the license only after its record is stored, since output cannot be taken back. */
  private static LicenseStatus issueToStdout(Publisher publisher, LicenseRequest request)
      throws IOException {
    AtomicReference<String> text = new AtomicReference<>("");
    LicenseStatus license = publisher.issue(request, text::set);
    if (!Terminal.printRaw(requireNonNull(text.get()))) {
      throw Failure.setUp(
          "cannot write to stdout, so the only copy of " + license.terms().title() + " is lost.",
          "Revoke it, and issue another.");
    }
    return license;
  }

  @Command(
      description = "List licenses in order of issue.",
      footer = {"%nExample:", "  classvault license list --app shop --json"})
  void list(
      @Option(names = "--app", paramLabel = "NAME", description = "Only those of this app.")
          @Nullable String app,
      @Mixin JsonOption json,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      List<LicenseStatus> licenses = publisher.licenses(app);
      if (json.wanted) {
        json.print(licenses.stream().map(LicenseView::json).toList());
      } else {
        LicenseView.table(licenses).print(Terminal::print);
      }
    }
  }

  @Command(
      description = "Show a license's terms.",
      footer = {"%nExample:", "  classvault license show 4f1c9a07b2e3"})
  void show(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Mixin JsonOption json,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      LicenseStatus license = publisher.license(id);
      if (json.wanted) {
        json.print(LicenseView.json(license));
      } else {
        LicenseView.details(license).print(Terminal::print);
      }
    }
  }

  @Command(
      description =
          "Change a license's terms, and grant it the newest keys. The customer needs no new file.",
      footer = {"%nExample:", "  classvault license renew 4f1c9a07b2e3 --expires 2031-12-31"})
  void renew(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--expires", paramLabel = "DATE", description = EXPIRES)
          @Nullable LocalDate expires,
      @Option(names = "--offline", paramLabel = "SPAN", description = OFFLINE)
          @Nullable Duration offline,
      @Option(names = "--recheck", paramLabel = "SPAN", description = RECHECK)
          @Nullable Duration recheck,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      announce(publisher.renew(id, new Renewal(expires, offline, recheck)));
    }
  }

  @Command(
      description =
          "Make the server refuse licenses for good, then close later releases to their keys.",
      footer = {"%nExample:", "  classvault license revoke 4f1c9a07b2e3 90d2b1c6e5a4"})
  void revoke(
      @Parameters(
              arity = "1..*",
              paramLabel = "ID",
              description = "A license's id, or - to read ids from stdin.")
          List<String> typed,
      @Mixin StoreOption store)
      throws IOException {
    List<String> ids = new ArrayList<>();
    for (String id : typed) {
      ids.addAll(Terminal.isStandardStream(id) ? Prompts.words() : List.of(id));
    }
    if (ids.isEmpty()) {
      throw Failure.usage("stdin holds no license id.", "Give one on each line.");
    }
    try (Publisher publisher = store.open()) {
      publisher
          .revoke(ids, terms -> Terminal.info("Revoked " + terms.title() + "."))
          .forEach((app, rotation) -> Terminal.info(KeysCommand.describe(app, rotation)));
    }
  }

  private static void announce(LicenseStatus license) {
    String title = license.terms().title();
    LocalDate lastDay = license.lastDay();
    if (license.state() == LicenseStatus.State.EXPIRED) {
      Terminal.LISTENER.notice(
          title + " expired on " + lastDay + "; renew it with a later --expires.");
    } else {
      Terminal.info(
          "The "
              + title
              + (lastDay == null ? " never expires." : " is good through " + lastDay + ", UTC."));
    }
  }
}

package dev.classvault.cli;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.release.Channels;
import dev.classvault.tool.release.Pruner;
import dev.classvault.tool.release.Releases;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List, promote, roll back and prune releases.",
    footer = {"%nExample:", "  classvault release list --app shop"})
final class ReleaseCommand {
  static final String RELEASE = "A release's id or version.";
  private static final String CHANNEL = "The channel to move. Default: stable.";

  @Command(
      description = "List releases, newest first.",
      footer = {"%nExample:", "  classvault release list --app shop --json"})
  void list(@Mixin AppOption app, @Mixin JsonOption json, @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      List<Releases.Listed> releases = publisher.releases(app.name).list();
      if (json.wanted) {
        json.print(releases.stream().map(ReleaseView::json).toList());
        return;
      }
      Table table = new Table().row("ID", "PACKED", "EPOCH", "CHANNELS", "VERSION");
      for (Releases.Listed listed : releases) {
        ReleaseRecord release = listed.release();
        table.row(
            release.id(),
            Dates.format(release.created()),
            release.epoch(),
            ReleaseView.channels(listed),
            release.version());
      }
      table.print(Terminal::print);
    }
  }

  @Command(
      description = "Make a channel name a release that is packed already.",
      footer = {
        "%nExample:",
        "  classvault release promote --app shop --from beta --channel stable"
      })
  void promote(
      @Mixin AppOption app,
      @Parameters(arity = "0..1", paramLabel = "RELEASE", description = RELEASE)
          @Nullable String release,
      @Option(
              names = "--from",
              paramLabel = "NAME",
              description = "Take the release that this channel names.")
          @Nullable String from,
      @Option(
              names = {"--channel", "--to"},
              defaultValue = Names.DEFAULT_CHANNEL,
              paramLabel = "NAME",
              description = CHANNEL)
          String channel,
      @Mixin StoreOption store)
      throws IOException {
    if ((release == null) == (from == null)) {
      throw Failure.usage(
          "promote needs one release.", "Give its id or version, or else --from CHANNEL.");
    }
    try (Publisher publisher = store.open()) {
      String chosen =
          from == null ? requireNonNull(release) : publisher.releases(app.name).on(from).id();
      Terminal.print(
          ReleaseView.describe(channel, publisher.channels(app.name).promote(chosen, channel)));
    }
  }

  @Command(
      description = "Make a channel name the release before; repeat it to go further back.",
      footer = {"%nExample:", "  classvault release rollback --app shop --to 1.3.2"})
  void rollback(
      @Mixin AppOption app,
      @Option(
              names = "--channel",
              defaultValue = Names.DEFAULT_CHANNEL,
              paramLabel = "NAME",
              description = CHANNEL)
          String channel,
      @Option(names = "--to", paramLabel = "RELEASE", description = RELEASE) @Nullable String to,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      Channels channels = publisher.channels(app.name);
      Terminal.print(
          ReleaseView.describe(
              channel, to == null ? channels.rollBack(channel) : channels.rollBackTo(to, channel)));
    }
  }

  @Command(
      description =
          "Remove releases that no channel names and no running program is likely to read.",
      footer = {"%nExample:", "  classvault release prune --app shop --keep 90d --dry-run"})
  void prune(
      @Mixin AppOption app,
      @Option(
              names = "--keep",
              defaultValue = "30d",
              paramLabel = "SPAN",
              description =
                  "Keep what was packed, or left a channel, within this time. Default: 30d.")
          Duration keep,
      @Option(names = "--dry-run", description = "Say what would go, and change nothing.")
          boolean dryRun,
      @Mixin StoreOption store)
      throws IOException {
    try (Publisher publisher = store.open()) {
      Pruner.Result result = publisher.prune(app.name, keep, dryRun);
      String verb = dryRun ? "Would remove " : "Removed ";
      result
          .removed()
          .forEach(release -> Terminal.print(verb + "release " + ReleaseView.title(release) + "."));
      Terminal.print(
          verb
              + Table.count(result.objects(), "object")
              + " ("
              + Table.size(result.bytes())
              + "), leaving "
              + Table.count(result.kept(), "release")
              + ".");
    }
  }
}

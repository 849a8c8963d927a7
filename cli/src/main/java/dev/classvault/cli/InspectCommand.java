package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.audit.ReleaseInspection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show what a release holds, and what changed since the one before.",
    footer = {"%nExample:", "  classvault inspect --app shop 1.4.0"})
final class InspectCommand implements Callable<Integer> {
  private static final int MOST_NAMES = 20;

  @Option(
      names = "--app",
      paramLabel = "NAME",
      description = "The app's name. Default: the only one in the store.")
  @Nullable String app;

  @Parameters(
      arity = "0..1",
      paramLabel = "RELEASE",
      description = ReleaseCommand.RELEASE + " Default: the newest.")
  @Nullable String release;

  @Mixin JsonOption json = new JsonOption();
  @Mixin StoreOption store = new StoreOption();

  @Override
  public Integer call() throws IOException {
    try (Publisher publisher = store.open()) {
      ReleaseInspection inspection =
          publisher.inspect(app == null ? onlyApp(publisher) : app, release);
      if (json.wanted) {
        json.print(json(inspection));
      } else {
        print(inspection);
      }
    }
    return 0;
  }

  private static String onlyApp(Publisher publisher) throws IOException {
    List<String> apps = publisher.apps();
    if (apps.isEmpty()) {
      throw Failure.usage("the store has no app.", "Publish one with `classvault pack`.");
    }
    if (apps.size() > 1) {
      throw Failure.usage(
          "the store has several apps: " + String.join(", ", apps) + ".", "Name one with --app.");
    }
    return apps.get(0);
  }

  private static void print(ReleaseInspection inspection) {
    ReleaseRecord record = inspection.listed().release();
    ReleaseManifest manifest = inspection.manifest();
    Program program = manifest.program();
    List<String> entries =
        program.entries().entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList();
    new Table()
        .row("App", record.app())
        .row("Release", ReleaseView.title(record))
        .row("Packed", Dates.format(record.created()))
        .row("Channels", ReleaseView.channels(inspection.listed()))
        .row("Epoch", record.epoch())
        .row("Main class", orDash(manifest.mainClass()))
        .row("Main module", orDash(program.mainModule()))
        .row("Entries", orDash(String.join(" ", entries)))
        .row("Class path", orDash(String.join(" ", program.classPath())))
        .row("Library", manifest.library() ? "yes" : "no")
        .row("Format", manifest.format())
        .row("Needs Java", manifest.minimumJava())
        .row("JVM options", orDash(String.join(" ", manifest.jvmOptions())))
        .row("Trained", manifest.useOrder() == null ? "no" : "yes")
        .print(Terminal::print);
    Terminal.print("");
    Table roots = new Table().row("ENTRIES", "BYTES", "STORED", "KIND", "ROOT");
    for (ReleaseInspection.RootSummary root : inspection.roots()) {
      roots.row(
          root.entries(),
          Table.size(root.bytes()),
          Table.size(root.storedBytes()),
          root.isPublic() ? "public" : "protected",
          root.name());
    }
    roots.print(Terminal::print);
    ReleaseInspection.Changes changes = inspection.changes();
    if (changes != null) {
      Terminal.print("");
      Terminal.print(
          "Since "
              + ReleaseView.title(changes.since())
              + ": "
              + changes.added().size()
              + " added, "
              + changes.changed().size()
              + " changed, "
              + changes.removed().size()
              + " removed; "
              + Table.size(changes.newBytes())
              + " to download.");
      print("added   ", changes.added());
      print("changed ", changes.changed());
      print("removed ", changes.removed());
    }
  }

  private static String orDash(String text) {
    return text.isEmpty() ? "-" : text;
  }

  private static void print(String label, List<String> names) {
    names.stream().limit(MOST_NAMES).forEach(name -> Terminal.print(label + name));
    if (names.size() > MOST_NAMES) {
      Terminal.print(label + (names.size() - MOST_NAMES) + " more, which --json lists");
    }
  }

  private static Object json(ReleaseInspection inspection) {
    ReleaseManifest manifest = inspection.manifest();
    ReleaseInspection.Changes changes = inspection.changes();
    Map<String, @Nullable Object> object = ReleaseView.json(inspection.listed());
    object.putAll(
        JsonOption.object(
            "mainClass", manifest.mainClass(),
            "mainModule", manifest.program().mainModule(),
            "entries", manifest.program().entries(),
            "classPath", manifest.program().classPath(),
            "library", manifest.library(),
            "format", manifest.format(),
            "minimumJava", manifest.minimumJava(),
            "jvmOptions", manifest.jvmOptions(),
            "trained", manifest.useOrder() != null,
            "roots", inspection.roots(),
            "changes",
                changes == null
                    ? null
                    : JsonOption.object(
                        "since", changes.since().id(),
                        "added", changes.added(),
                        "changed", changes.changed(),
                        "removed", changes.removed(),
                        "newBytes", changes.newBytes())));
    return object;
  }
}

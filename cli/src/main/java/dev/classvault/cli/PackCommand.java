package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.pack.PackResult;
import dev.classvault.tool.release.PublishResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Encrypt an application and publish it as a release.",
    showEndOfOptionsDelimiterInUsageHelp = false,
    customSynopsis = "classvault pack INPUT... --app NAME [OPTION]... [-- ARGS]",
    footer = {
      "%nExample:",
      "  classvault pack shop.jar --app shop --version 1.4.0 --protect com.example --train"
    })
final class PackCommand implements Callable<Integer> {
  private static final int MOST_ROWS = 12;

  private final List<String> arguments;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Jars, a WAR or folders of classes, in class-path order.")
  List<Path> inputs = new ArrayList<>();

  @Mixin AppOption app = new AppOption();
  @Mixin PackOptions options = new PackOptions();
  @Mixin JsonOption json = new JsonOption();
  @Mixin StoreOption store = new StoreOption();

  PackCommand(List<String> arguments) {
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException {
    if (!arguments.isEmpty() && !options.trains()) {
      throw Failure.usage(
          "the arguments after -- are for a training run, and none was asked for.",
          "Add --train, or leave them out.");
    }
    try (Publisher publisher = store.open()) {
      PublishResult published = options.pack(publisher, inputs, app.name, arguments);
      if (json.wanted) {
        json.print(json(published));
        return 0;
      }
      table(published.result()).print(Terminal::print);
      Terminal.print(outcome(published));
      published.result().formatNote().ifPresent(Terminal::print);
    }
    String channel =
        options.channel().equals(Names.DEFAULT_CHANNEL) ? "" : " --channel " + options.channel();
    Terminal.suggest(
        "classvault license issue --app "
            + app.name
            + channel
            + " --to CUSTOMER --server https://HOST:8443 --out "
            + app.name
            + ".license"
            + store.asArgument());
    return 0;
  }

  /** After a repeated pack, the channel may name a later release. */
  private static String outcome(PublishResult published) {
    return published.unchanged()
        ? "Release "
            + ReleaseView.title(published.release())
            + " was published from this input already; nothing changed."
        : ReleaseView.describe(published.channel(), published.release());
  }

  private static Object json(PublishResult published) {
    PackResult result = published.result();
    Map<String, @Nullable Object> object = ReleaseView.json(published.release());
    object.put("channel", published.channel());
    object.put("unchanged", published.unchanged());
    object.put("format", result.format());
    object.put("roots", result.rows());
    object.put("warnings", result.warnings());
    return object;
  }

  /** One row for each of the first roots, one for all the others, and a total. */
  private static Table table(PackResult result) {
    Table table = new Table().row("CLASSES", "BYTES IN", "STORED", "NEW", "ROOT");
    List<PackResult.Row> rows = result.rows();
    int shown = rows.size() <= MOST_ROWS ? rows.size() : MOST_ROWS - 1;
    for (PackResult.Row row : rows.subList(0, shown)) {
      add(table, List.of(row), row.name() + (row.isPublic() ? " (public)" : ""));
    }
    if (shown < rows.size()) {
      add(table, rows.subList(shown, rows.size()), (rows.size() - shown) + " more");
    }
    long open = rows.stream().filter(PackResult.Row::isPublic).count();
    add(
        table,
        rows,
        "total: " + Table.count(rows.size(), "root") + ", " + (rows.size() - open) + " protected");
    return table;
  }

  private static void add(Table table, List<PackResult.Row> rows, String name) {
    PackResult sum = new PackResult(rows, List.of(), List.of());
    table.row(
        sum.classes(),
        Table.size(sum.bytesIn()),
        Table.size(sum.bytesStored()),
        Table.size(sum.bytesNew()),
        name);
  }
}

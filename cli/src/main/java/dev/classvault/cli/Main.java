package dev.classvault.cli;

import dev.classvault.proto.crypto.Kind;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point: runs a subcommand, and turns an error into a message and an exit code. */
@Command(
    name = "classvault",
    description = "Packs Java applications into encrypted blocks, licenses and serves them.",
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExample:", "  classvault try app.jar -- --its-own-option"})
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "try",
          "init",
          "pack",
          "license",
          "launcher",
          "serve",
          "bundle",
          "run",
          "fetch",
          "release",
          "keys",
          "verify",
          "inspect",
          "completion");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    // picocli's built-in converters for these unused types would load java.sql and slow the start.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.exit(run(List.of(args)));
  }

  static int run(List<String> args) {
    String first = args.isEmpty() ? "" : args.get(0);
    if (first.equals("help")) {
      return run(Stream.concat(args.stream().skip(1), Stream.of("--help")).toList());
    }
    // Arguments after "--" belong to the application, and are not parsed.
    int end = List.of("try", "pack", "run").contains(first) ? args.indexOf("--") : -1;
    List<String> own = end < 0 ? args : args.subList(0, end);
    List<String> passed = end < 0 ? List.of() : args.subList(end + 1, args.size());
    // Reading a command's annotations is slow, so only the requested command is registered if it is
    // known.
    return parser(COMMANDS.contains(first) ? List.of(first) : COMMANDS, passed)
        .execute(own.toArray(String[]::new));
  }

  static CommandLine fullParser() {
    return parser(COMMANDS, List.of());
  }

  private static CommandLine parser(List<String> commands, List<String> passed) {
    CommandLine parser = new CommandLine(new Main());
    commands.forEach(name -> parser.addSubcommand(name, command(name, passed)));
    return parser
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(24)
        .registerConverter(Duration.class, Durations::parse)
        .registerConverter(LocalDate.class, Dates::parse)
        .setParameterExceptionHandler((e, unused) -> ErrorReporter.usage(e))
        .setExecutionExceptionHandler((e, command, parsed) -> ErrorReporter.execution(e));
  }

  private static Object command(String name, List<String> passed) {
    return switch (name) {
      case "try" -> new TryCommand(passed);
      case "init" -> new InitCommand();
      case "pack" -> new PackCommand(passed);
      case "license" -> new LicenseCommand();
      case "launcher" -> new LauncherCommand();
      case "serve" -> new ServeCommand();
      case "bundle" -> new BundleCommand();
      case "run" -> new RunCommand(passed);
      case "fetch" -> new FetchCommand();
      case "release" -> new ReleaseCommand();
      case "keys" -> new KeysCommand();
      case "verify" -> new VerifyCommand();
      case "inspect" -> new InspectCommand();
      case "completion" -> new CompletionCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "classvault "
            + Main.class.getPackage().getImplementationVersion()
            + " (format "
            + Kind.FORMAT
            + ")"
      };
    }
  }
}

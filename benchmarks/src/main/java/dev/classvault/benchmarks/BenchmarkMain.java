package dev.classvault.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.classvault.benchmarks.groups.ApiGroup;
import dev.classvault.benchmarks.groups.FilesGroup;
import dev.classvault.benchmarks.groups.FirstLaunchGroup;
import dev.classvault.benchmarks.groups.LaunchGroup;
import dev.classvault.benchmarks.groups.LicensesGroup;
import dev.classvault.benchmarks.groups.PackGroup;
import dev.classvault.benchmarks.groups.PluginGroup;
import dev.classvault.benchmarks.groups.ScaleGroup;
import dev.classvault.benchmarks.groups.ToolsGroup;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Folders;
import dev.classvault.benchmarks.report.Machine;
import dev.classvault.benchmarks.report.Report;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.server.ConcurrentLaunchGroup;
import dev.classvault.benchmarks.server.ServerGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs groups of benchmarks and prints a table of results. It exits with 1 if a group fails. */
@Command(
    name = "benchmarks/run",
    description = "Time classvault beside its baselines, and print a Markdown table.",
    sortOptions = false,
    footer = {"%nExample:", "  benchmarks/run launch pack --runs 9"})
public final class BenchmarkMain implements Callable<Integer> {
  private static final Map<String, BenchmarkGroup> GROUPS = new LinkedHashMap<>();

  static {
    GROUPS.put("launch", new LaunchGroup());
    GROUPS.put("tools", new ToolsGroup());
    GROUPS.put("files", new FilesGroup());
    GROUPS.put("first", new FirstLaunchGroup());
    GROUPS.put("pack", new PackGroup());
    GROUPS.put("scale", new ScaleGroup());
    GROUPS.put("licenses", new LicensesGroup());
    GROUPS.put("api", new ApiGroup());
    GROUPS.put("plugin", new PluginGroup());
    GROUPS.put("server", new ServerGroup());
    GROUPS.put("crowd", new ConcurrentLaunchGroup());
  }

  private final Path checkout = Path.of(System.getProperty("checkout", "."));

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "GROUP",
      completionCandidates = Names.class,
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<String> groups = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each row and its baseline. Default: 5.")
  int runs = 5;

  @Option(
      names = "--java-home",
      paramLabel = "DIR",
      description = "The JDK of all that is timed. Default: this one.")
  Path javaHome = Path.of(System.getProperty("java.home"));

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "The scratch folder, which is kept. Default: benchmarks/target/work.")
  Path work = checkout.resolve("benchmarks/target/work");

  @Option(
      names = "--shrink",
      paramLabel = "N",
      description = "Divide generated sizes by N, to try the benchmarks themselves.")
  int shrink = 1;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    System.exit(new CommandLine(new BenchmarkMain()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    for (String group : groups) {
      require(GROUPS.containsKey(group), "There is no group " + group + ".");
    }
    require(runs > 0 && shrink > 0, "--runs and --shrink must be at least 1.");
    require(Files.isExecutable(javaHome.resolve("bin/java")), javaHome + " has no bin/java.");
    require(Folders.claim(work), work + " holds other files. Give --work a new or empty folder.");
    Report report = new Report();
    boolean failed = false;
    for (String name : groups.isEmpty() ? GROUPS.keySet() : groups) {
      Path folder = Folders.empty(work.toRealPath().resolve(name));
      System.err.println("benchmarks: " + name + ", in " + folder);
      BenchmarkContext bench =
          new BenchmarkContext(
              checkout.toRealPath(), javaHome.toRealPath(), folder, runs, shrink, report);
      try {
        requireNonNull(GROUPS.get(name)).run(bench);
      } catch (Exception e) {
        failed = true;
        e.printStackTrace(System.err);
        report.add(Row.check("The rest of the group `" + name + "`", "failed", "", false));
      }
    }
    System.out.println(report.table());
    System.out.println(
        Machine.describe(javaHome)
            + " Run with `--runs "
            + runs
            + (shrink > 1 ? " --shrink " + shrink : "")
            + "`.");
    return failed ? 1 : 0;
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return GROUPS.keySet().iterator();
    }
  }
}

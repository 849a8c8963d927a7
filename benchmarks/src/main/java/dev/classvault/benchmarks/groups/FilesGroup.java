package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.programs.ReadFile;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.Jars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures the overhead of the file hooks on reads of ordinary files. */
public final class FilesGroup implements BenchmarkGroup {
  private record Load(String name, int bytes, int times) {}

  private static final List<Load> LOADS =
      List.of(
          new Load("a file of 16 MB", 16 << 20, 8),
          new Load("a file of 16 kB, opened each time,", 16 << 10, 4000));

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    PublisherHome publisher = PublisherHome.create(bench, "home");
    Path jar = Jars.of(bench, ReadFile.class);
    publisher.pack("reader", jar);
    try (PublisherHome.Server server = publisher.serve()) {
      Customer customer = publisher.install("reader", "reader", server.port(), "--recheck", "1h");
      for (Load load : LOADS) {
        Path file = Files.write(bench.folder().resolve("ordinary.bin"), new byte[load.bytes()]);
        for (String way : List.of("FileInputStream", "RandomAccessFile", "Files.newInputStream")) {
          List<Object> arguments = List.of(way, file, load.times());
          List<Samples> times =
              Trial.alternate(
                  bench.manyRuns(),
                  reading(bench.java("-jar", jar, arguments)),
                  customer.warm(reading(customer.script().with(arguments))));
          bench
              .report()
              .add(
                  Row.ratio(
                      "Reading " + load.name() + " by `" + way + "`",
                      times.get(1),
                      "`java -jar`",
                      times.get(0),
                      Unit.SECONDS,
                      Target.atMost(1.02)));
        }
      }
    }
  }

  private static Trial reading(BenchmarkCommand command) {
    return () -> {
      String output = command.run().expect(ReadFile.LABEL).output();
      return Double.parseDouble(
          output.substring(output.indexOf(ReadFile.LABEL) + ReadFile.LABEL.length()));
    };
  }
}

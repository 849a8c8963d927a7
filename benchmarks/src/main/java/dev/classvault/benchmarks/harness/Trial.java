package dev.classvault.benchmarks.harness;

import dev.classvault.benchmarks.report.Samples;
import java.util.List;
import java.util.stream.Stream;

/** One measured run, which also checks that its result is correct. */
public interface Trial {
  /** Returns the measurement, which is in seconds unless its row has another unit. */
  double run() throws Exception;

  /**
   * Runs the trials interleaved, rotating their order each round, and returns the samples of each.
   */
  static List<Samples> alternate(int rounds, Trial... trials) throws Exception {
    List<Samples> samples = Stream.generate(Samples::new).limit(trials.length).toList();
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < trials.length; turn++) {
        int next = (round + turn) % trials.length;
        samples.get(next).add(trials[next].run());
      }
    }
    return samples;
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}

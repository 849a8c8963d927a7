package dev.classvault.benchmarks.harness;

import dev.classvault.benchmarks.report.Samples;
import java.util.List;
import java.util.stream.Stream;

/** One run of one thing, which checks its own outcome. */
public interface Trial {
  /** Returns the figure: seconds, unless its row says otherwise. */
  double run() throws Exception;

  /** The samples of each trial. They take turns, and each round starts with the next of them. */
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

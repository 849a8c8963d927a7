package dev.classvault.benchmarks.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The measurements from repeated runs of one trial. */
public final class Samples {
  private final List<Double> sorted = new ArrayList<>();

  public static Samples of(double figure) {
    Samples samples = new Samples();
    samples.add(figure);
    return samples;
  }

  public void add(double figure) {
    sorted.add(figure);
    Collections.sort(sorted);
  }

  public double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** Formats the median, with half the range as a percentage of it. */
  String describe(Unit unit) {
    double spread = (sorted.get(sorted.size() - 1) - sorted.get(0)) / 2 / median();
    return unit.format(median()) + (sorted.size() > 1 ? " ±" + Math.round(100 * spread) + "%" : "");
  }
}

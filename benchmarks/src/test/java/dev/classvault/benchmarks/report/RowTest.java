package dev.classvault.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RowTest {
  @Test
  void ratio_withAnOutlier_comparesMediansWithTheTarget() {
    Samples baseline = Samples.of(1);
    baseline.add(3);
    Samples measured = Samples.of(9);
    measured.add(0.6);
    measured.add(1.2);

    assertThat(Row.ratio("a", measured, "b", baseline, Unit.SECONDS, Target.atMost(0.55)))
        .isEqualTo(
            new Row("a", "1.20 s ±350%", "b: 2.00 s ±50%", "0.600", "0.55 or less", "**missed**"));
    assertThat(Row.ratio("a", measured, "b", baseline, Unit.SECONDS, Target.atLeast(0.55)).result())
        .isEqualTo("met");
  }
}

package dev.classvault.tool.work;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ParallelTest {
  @Test
  void errorInAStepIsNotTakenForAFaultOfTheDisk() {
    Error error = new OutOfMemoryError();
    Parallel.Step<Integer> step =
        item -> {
          throw error;
        };
    assertThatThrownBy(() -> Parallel.forEach("Working", List.of(1), JobListener.SILENT, step))
        .isSameAs(error);
  }
}

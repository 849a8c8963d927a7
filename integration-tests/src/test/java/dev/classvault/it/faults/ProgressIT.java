package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a launch shows while a slow server keeps it waiting. */
@Tag("matrix")
@EnabledOnOs(OS.LINUX)
class ProgressIT extends Scenario {
  private static final String SHOWN_THEN_WIPED =
      "(\rclassvault: downloading, \\d+ of \\d+ kB)+\r +\r";

  private Customer customer;

  @BeforeEach
  void slowTheServerDown() throws Exception {
    publish(1);
    Front front = front();
    front.inject(
        (exchange, out) -> {
          Thread.sleep(800);
          Fault.NONE.respond(exchange, out);
        });
    customer = customer(terms(front.url()));
  }

  private String screenOf(Command command) throws IOException {
    return Programs.onTerminal(vault, command).start().await().success();
  }

  @Test
  void terminalShowsTheDownloadUntilTheApplicationStarts() throws IOException {
    assertThat(screenOf(customer.script())).matches(SHOWN_THEN_WIPED + "version 1\r\n");
  }

  @Test
  void terminalShowsAFetchAndThenNothingAtLaunch() throws IOException {
    assertThat(screenOf(customer.fetch()))
        .matches(SHOWN_THEN_WIPED + "classvault: release .* is complete in the cache.\r\n");
    assertThat(screenOf(customer.script())).isEqualTo("version 1\r\n");
  }

  @Test
  void fileGetsNoProgress() throws IOException {
    assertThat(customer.script().run()).isEqualTo(new Outcome(0, Sample.output(1), ""));
  }
}

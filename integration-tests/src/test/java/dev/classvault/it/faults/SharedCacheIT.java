package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Many launches at once on one empty cache. */
class SharedCacheIT extends Scenario {
  private static final int LAUNCHES = 5;
  private static final int BYTES = 12_000_000;

  @Test
  void launchesShareOneDownloadAndOneBackgroundProcess() throws Exception {
    byte[] data = new byte[BYTES];
    new Random(1).nextBytes(data);
    String readAll =
        "System.out.print(Main.class.getResourceAsStream(\"data\").readAllBytes().length);";
    vault.app(APP).pack(program(readAll).file("acme/data", data).jar("a.jar"));
    Front front = front();
    // Slow, so that the downloads overlap however the launches are scheduled.
    front.inject(
        (exchange, out) -> {
          Thread.sleep(exchange.body().length / 2_000);
          Fault.NONE.respond(exchange, out);
        });
    Customer customer = customer(terms(front.url()));

    List<Running> launches = new ArrayList<>();
    for (int i = 0; i < LAUNCHES; i++) {
      launches.add(customer.script().withoutEnv("CLASSVAULT_BACKGROUND").start());
    }
    for (Running launch : launches) {
      assertThat(launch.await()).isEqualTo(new Outcome(0, Integer.toString(BYTES), ""));
    }

    String background = "background=true -jar " + customer.launcher().jar().toRealPath();
    assertThat(
            ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(background)))
        .hasSizeLessThan(2);
    awaitDetached(customer);
    assertThat(front.exchanges().stream().mapToLong(exchange -> exchange.body().length).sum())
        .isBetween((long) BYTES, BYTES * 3L / 2);
  }
}

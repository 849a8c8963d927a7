package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.Running;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.pack.PackRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What waits for the download and what does not, while one block is held back. */
class IncompleteIT extends Scenario {
  private static final String LATE = "acme.late.Late";
  private static final String[] SOURCES = {
    """
    package acme;
    public class Main {
      public static void main(String[] args) throws Exception {
        Class.forName("acme.Maker", false, Main.class.getClassLoader());
        if (args.length > 0) {
          System.out.println("started");
          System.in.read();
          System.out.println(Maker.make().getMessage());
        }
      }
    }
    """,
    """
    package acme;
    class Maker {
      static Exception make() { return new acme.late.Late(); }
    }
    """,
    """
    package acme;
    class Keys {
      static Object provider() { return new java.security.Provider("Keys", "1", "") {}; }
    }
    """,
    """
    package acme.late;
    public class Late extends Exception {
      public Late() { super("linked"); }
    }
    """
  };

  private final CountDownLatch released = new CountDownLatch(1);
  private JarBuilder jar;
  private StoredRelease release;
  private Front front;

  @BeforeEach
  void build() throws IOException {
    byte[] data = new byte[300_000];
    new Random(1).nextBytes(data);
    jar =
        new JarBuilder(vault.newFolder())
            .main("acme.Main")
            .sources(SOURCES)
            .file("acme/data", data);
  }

  private Customer customerOf(PackRequest.Training training) throws Exception {
    release = publish(training);
    Path late = release.blockOf(LATE);
    Fault held =
        (exchange, out) -> {
          released.await();
          Fault.NONE.respond(exchange, out);
        };
    front = front();
    front.inject(held.when(exchange -> exchange.wants(late)));
    return customer(terms(front.url()));
  }

  private StoredRelease publish(PackRequest.Training training) throws IOException {
    PackRequest request =
        PackRequest.builder().library(true).training(training).build(List.of(jar.jar("a.jar")));
    return new StoredRelease(
        vault.store(), vault.publisher().pack(request, APP, Names.DEFAULT_CHANNEL, "1").release());
  }

  @Test
  void securityProviderIsDefinedOnlyOnceItsRootIsComplete() throws Exception {
    Customer customer = customerOf(null);
    ClassLoader loader = closing(customer.embedding().open());
    assertThat(loader.loadClass("acme.Maker").getClassLoader()).isSameAs(loader);

    Class<?> provider = waitsForTheHeldBlock(() -> loader.loadClass("acme.Keys$1"));
    assertThat(provider.getSuperclass().getName()).isEqualTo("java.security.Provider");
    assertThat(customer.holds(release)).isTrue();
  }

  @Test
  void declaredSecurityProviderIsCompleteBeforeAnyCodeRuns() throws Exception {
    jar.file("META-INF/services/java.security.Provider", "acme.Keys$1");
    Customer customer = customerOf(null);

    closing(waitsForTheHeldBlock(() -> customer.embedding().open()));
    assertThat(customer.holds(release)).isTrue();
  }

  private <T> T waitsForTheHeldBlock(Callable<T> step) throws Exception {
    FutureTask<T> task = new FutureTask<>(step);
    new Thread(task).start();
    Path late = release.blockOf(LATE);
    await("the request", () -> front.exchanges().stream().anyMatch(sent -> sent.wants(late)));
    assertThatThrownBy(() -> task.get(1, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
    released.countDown();
    return task.get(1, TimeUnit.MINUTES);
  }

  @Test
  void preloadingAsksForNoClassAndLeavesWhatItSkippedUsable() throws Exception {
    Customer customer = customerOf(new PackRequest.Training(List.of(), Duration.ofMinutes(1)));
    Running running = customer.script().args("wait").start();
    running.awaitOutput("started");
    Thread.sleep(500);
    assertThat(front.exchanges()).noneMatch(exchange -> exchange.path().contains(LATE));

    released.countDown();
    running.send("\n");
    assertThat(running.await().success()).contains("linked");
  }
}

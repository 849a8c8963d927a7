package dev.classvault.it.packing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TrainingIT {
  private static final String MAIN =
      """
      public class Main {
        static class Used {}
        static class Unused {}
        public static void main(String[] args) throws Exception {
          System.out.println("training " + new Used().getClass().getName());
          switch (args[0]) {
            case "fail" -> throw new IllegalStateException("port in use");
            case "serve" -> Thread.sleep(Long.MAX_VALUE);
            default -> {}
          }
        }
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  private Path jar;

  @BeforeEach
  void build() throws IOException {
    jar = new JarBuilder(vault.newFolder()).main("Main").sources(MAIN).jar("app.jar");
  }

  private byte[] open(Kind kind, Ref ref) throws IOException {
    return Sealed.open(
        kind,
        ref,
        Files.readAllBytes(vault.store().resolve(StoreLayout.object("app", ref.hash()))));
  }

  private ReleaseManifest newest() throws IOException {
    return vault.publisher().inspect("app", null).manifest();
  }

  private List<String> recorded() throws IOException {
    Index index = new Index(open(Kind.INDEX, newest().roots().get(0).index()));
    return LongStream.of(UseOrder.decode(open(Kind.USE_ORDER, newest().useOrder())).uses())
        .mapToObj(use -> index.name(UseOrder.row(use)))
        .toList();
  }

  @Test
  void trainRecordsTheOrderOfUseAndChangesNoBlock() throws IOException {
    vault.pack(jar);

    PackedApp trained = vault.app("app").train(Duration.ofMinutes(1), "once").pack(jar);

    assertThat(trained.published().result().bytesNew()).isZero();
    assertThat(recorded())
        .containsSubsequence("Main.class", "Main$Used.class")
        .doesNotContain("Main$Unused.class");
    assertThat(trained.script().args("once").run().success()).isEqualTo("training Main$Used\n");
  }

  @Test
  void trainEndsAServerAfterItsTimeAndSendsItsOutputToStderr() throws IOException {
    Outcome outcome =
        Programs.classvault(
                vault, "pack", jar.toString(), "--app", "app", "--train-for", "6s", "--", "serve")
            .run();

    assertThat(outcome.success()).doesNotContain("training Main");
    assertThat(outcome.stderr()).contains("training Main$Used");
    assertThat(recorded()).contains("Main$Used.class");
  }

  @Test
  void trainWhenTheProgramFailsPublishesNothing() throws IOException {
    vault.pack(jar);

    Outcome outcome =
        Programs.classvault(vault, "pack", jar.toString(), "--app", "app", "--train", "--", "fail")
            .run();

    assertThat(outcome.exitCode()).isEqualTo(Failure.BAD_DATA);
    assertThat(outcome.stderr()).contains("port in use", "nothing was published");
    assertThat(
            vault
                .store()
                .resolve(StoreLayout.releases("app"))
                .toFile()
                .list((folder, name) -> !name.startsWith(".")))
        .hasSize(1);
  }
}

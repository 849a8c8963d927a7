package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.tool.pack.PackRequest;
import java.io.Closeable;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AlteredStoreIT extends Scenario {
  @ParameterizedTest
  @EnumSource(names = {"KEY_LIST", "LICENSE_RECORD", "POINTER", "RELEASE", "MANIFEST", "INDEX"})
  void openingRefusesAnAlteredObjectByName(Kind kind) throws Exception {
    assertOpeningRefuses(kind, kind.noun());
  }

  @ParameterizedTest
  @EnumSource(names = {"CATALOG", "NAME_TABLE"})
  void openingReportsDamageToWhatOnlyTheServerReads(Kind kind) throws Exception {
    assertOpeningRefuses(kind, "store is damaged");
  }

  private void assertOpeningRefuses(Kind kind, String cause) throws Exception {
    StoredRelease release = publish(1);
    Customer customer = customer();
    Path file = release.file(kind, customer);
    for (Damage damage : Damage.ALTERATIONS) {
      Closeable repair = damage.applyTo(file);
      assertRefused(() -> customer.embedding().open(), 65, cause);
      repair.close();
    }
    vault.restartServer();
    assertThat(customer.readAll()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void classInADamagedBlockIsUnavailableNotMissingAndLoadsOnceRepaired(Damage damage)
      throws Exception {
    Path block = publish(1).blockOf(Sample.LATE);
    Customer customer = customer();
    Closeable repair = damage.applyTo(block);
    URLClassLoader loader = closing(customer.embedding().open());

    assertThatThrownBy(() -> Class.forName(Sample.LATE, true, loader))
        .isNotInstanceOf(LinkageError.class)
        .isInstanceOfSatisfying(
            ClassUnavailableError.class, e -> assertThat(e.exitCode()).isEqualTo(65));
    assertThat(customer.cached(block)).doesNotExist();

    repair.close();
    assertThat(Class.forName(Sample.LATE, true, loader).getConstructor().newInstance())
        .hasToString(Sample.MARKER);
  }

  @Test
  void launcherExitsWith65WhenTheMainClassIsAltered() throws Exception {
    Damage.FLIPPED.applyTo(publish(1).blockOf(Sample.MAIN));

    assertStopped(customer().script().run(), 65, "was altered");
  }

  @Test
  @Tag("matrix")
  void launcherRefusesAnAlteredUseOrder() throws Exception {
    StoredRelease release =
        publish(
            1, List.of(), List.of(), new PackRequest.Training(List.of(), Duration.ofMinutes(1)));
    Customer customer = customer();
    Path order = release.file(Kind.USE_ORDER, customer);
    for (Damage damage : Damage.ALTERATIONS) {
      Closeable repair = damage.applyTo(order);
      assertStopped(customer.script().run(), 65, "use order");
      repair.close();
    }
  }

  @Test
  void bundleWithAnAlteredFileIsRefused() throws Exception {
    StoredRelease release = publish(1);
    Customer customer = customer().bundled();
    Path bundle = customer.launcher().bundle();
    Path block = bundle.resolve(release.blockOf(Sample.LATE).getFileName());
    Path index = bundle.resolve(release.file(Kind.INDEX, customer).getFileName());
    assertThat(customer.readAll()).isEqualTo(1);

    for (Damage damage : Damage.values()) {
      for (Path file : List.of(index, customer.launcher().bundledLaunch())) {
        Closeable repair = damage.applyTo(file);
        assertRefused(() -> customer.embedding().open(), 65, "");
        repair.close();
      }
      Closeable repair = damage.applyTo(block);
      assertThatThrownBy(customer::readAll)
          .isInstanceOf(ClassUnavailableError.class)
          .hasMessageContaining("Copy the bundle again");
      repair.close();
    }
  }
}

package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.server.monitor.AccessRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class OnDemandIT extends Scenario {
  @Test
  void coldLaunchAsksForClassesByNameAndTheNextFetchesNoBlock() throws Exception {
    StoredRelease release = publish(1);
    Customer customer = customer();

    assertThat(customer.script().run().success()).isEqualTo(Sample.output(1));
    vault.restartServer();
    assertThat(vault.requests())
        .filteredOn(request -> request.kind() == AccessRecord.Kind.CLASS)
        .allMatch(request -> request.status() == 200 && customer.id().equals(request.licenseId()))
        .extracting(AccessRecord::className)
        .contains(Sample.MAIN);

    // On a busy machine the program may have left a part of the download undone.
    customer.readAll();
    assertThat(customer.holds(release)).isTrue();
    vault.restartServer();
    vault.clearRequests();
    assertThat(customer.script().run().success()).isEqualTo(Sample.output(1));
    vault.stopServer();
    assertThat(vault.requests())
        .extracting(AccessRecord::kind)
        .containsExactly(AccessRecord.Kind.LAUNCH);
  }

  @Test
  void protectedTextAndNamesAreNowhereInStoreCacheLauncherOrBundle() throws Exception {
    publish(1, List.of("acme"), List.of(), null);
    Customer customer = customer();
    Customer bundled = customer.bundled();
    assertThat(customer.script().args("wait").stdin(Sample.LATE + "\n").run().success())
        .contains(Sample.MARKER);
    String[] secrets = {Sample.MARKER, "Storefront", "PricingRules"};

    assertThat(readable(sources.resolve("a.jar"))).contains(secrets);
    for (Path folder :
        List.of(
            vault.store(),
            customer.cache(),
            customer.launcher().folder(),
            bundled.launcher().folder())) {
      assertThat(files(folder)).isNotEmpty();
      for (Path file : files(folder)) {
        String text = folder.relativize(file) + readable(file);
        assertThat(Arrays.stream(secrets).filter(text::contains)).as("%s", file).isEmpty();
      }
    }
  }

  /** A file's bytes, and if it is a zip its entries' too. */
  private static String readable(Path file) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Files.copy(file, all);
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
      while (zip.getNextEntry() != null) {
        zip.transferTo(all);
      }
    }
    return all.toString(ISO_8859_1);
  }

  @Test
  void absentNamesMakeNoRequestEvenWhileTheReleaseIsIncomplete() throws Exception {
    StoredRelease release = publish(1);
    Path late = release.blockOf(Sample.LATE);
    Front front = front();
    front.inject(Fault.SILENT.when(exchange -> exchange.wants(late)));
    Customer customer = customer(terms(front.url()));
    URLClassLoader loader = closing(customer.embedding().open());

    for (int i = 0; i < 1_000; i++) {
      String name = "acme.late.Absent" + i;
      assertThatThrownBy(() -> loader.loadClass(name)).isInstanceOf(ClassNotFoundException.class);
      assertThat(loader.getResource("acme/data/absent" + i)).isNull();
    }

    assertThat(customer.holds(release)).isFalse();
    assertThat(front.exchanges())
        .allMatch(exchange -> exchange.isLaunch() || exchange.isBatch())
        .hasSizeLessThan(10);
  }
}

package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomerClassPathTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private PackedRelease pack(Zip app, String... classPath) throws IOException {
    return target.pack(
        PackRequest.builder()
            .classPath(List.of(classPath))
            .build(List.of(app.write(folder.resolve("app.jar")))));
  }

  @Test
  void packStoresPathsAsPeopleTypeThemInOneForm() throws IOException {
    ReleaseManifest manifest =
        pack(Zip.app(), "./lib/*:conf/", "ext\\*.jar;../a b.jar;", "lib//*", "./").manifest();

    assertThat(manifest.program().classPath())
        .containsExactly("lib/*", "conf/", "ext/*", "../a b.jar", ".");
    assertThat(manifest.format()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ":",
        "/opt/lib",
        "a:/opt/lib",
        "C:\\lib",
        "~/lib",
        "lib/a-*.jar",
        "lib/**",
        "*/a.jar",
        "'lib/*'",
        "$HOME/a",
        "%APP%\\a"
      })
  void packRefusesWhatNoCustomerWouldHave(String typed) {
    assertThatThrownBy(() -> pack(Zip.app(), typed))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContaining("--class-path");
  }

  @Test
  void folderInAClassPathMustBeGivenAsThePublishersOrTheCustomers() throws IOException {
    Zip app = Zip.app("Class-Path: conf/");
    assertThatThrownBy(() -> pack(app)).hasMessageContainingAll("input", "--class-path conf/");
    Path conf = new Zip().file("db.properties", "secret").extract(folder.resolve("conf"));
    assertThatThrownBy(() -> pack(app, "conf/*"))
        .hasMessageContainingAll("input", "--class-path conf/");
    assertThat(target.objects).isEmpty();

    for (String typed : List.of("conf", "./conf/")) {
      assertThat(pack(app, typed).manifest().roots()).hasSize(1);
    }
    assertThat(target.pack(folder.resolve("app.jar"), conf).manifest().roots()).hasSize(2);
  }

  @Test
  void linkThatTheCustomerSuppliesIsNotMissing() throws IOException {
    new Zip().type("lib/A").write(folder.resolve("lib/ours.jar"));
    new Zip().type("lib/B").write(folder.resolve("driver.jar"));

    PackedRelease packed =
        pack(
            Zip.app("Class-Path: lib/ours.jar lib/theirs.jar driver.jar ."),
            "lib/*",
            "driver.jar",
            ".");

    assertThat(packed.manifest().roots())
        .extracting(Root::name)
        .containsExactly("app.jar", "ours.jar");
    assertThat(packed.result().warnings()).isEmpty();
  }
}

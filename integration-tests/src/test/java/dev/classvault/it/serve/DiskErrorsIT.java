package dev.classvault.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A limit on the size of files makes a write fail after its open, as a full disk does. */
@EnabledOnOs(OS.LINUX)
class DiskErrorsIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private void assertNames(Path path, String... arguments) throws IOException {
    ProcessBuilder classvault = Programs.classvault(vault, arguments).processBuilder();
    Command limited =
        vault
            .command(Path.of("sh"))
            .args("-c", "ulimit -f 64 && exec \"$@\"", "sh")
            .args(classvault.command().toArray(String[]::new));
    classvault.environment().forEach(limited::env);
    Outcome outcome = limited.run();
    assertThat(outcome.stderr()).contains("cannot read or write " + path);
    assertThat(outcome.exitCode()).isEqualTo(78);
  }

  @Test
  void aWriteThatFailsNamesItsFileInTheStoreAndOutsideIt() throws IOException {
    Path h2 = Programs.fetched("h2");
    assertNames(vault.store().resolve("apps/h2/objects"), "pack", h2.toString(), "--app", "h2");
    vault.app("h2").pack(h2);
    Path out = vault.newFolder();
    assertNames(out.resolve("h2.jar"), "launcher", "--app", "h2", "--out", out.toString());
  }
}

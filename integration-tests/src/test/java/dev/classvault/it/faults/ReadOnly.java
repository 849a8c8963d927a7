package dev.classvault.it.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Folders that a launch cannot write to, even if the tests run as root. */
final class ReadOnly {
  private ReadOnly() {}

  /** Returns the command to run a launch by, once it has shown that a write by it fails. */
  static String[] seal(ClassvaultExtension vault, Path... folders) throws IOException {
    for (Path folder : folders) {
      setWritable(folder, false);
    }
    List<String> wrapper =
        Files.isWritable(folders[0])
            ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
            : List.of("env");
    Outcome write =
        vault
            .command(Path.of("env"))
            .args(wrapper.toArray(String[]::new))
            .args("sh", "-c", "touch \"$0/probe\" || echo refused", folders[0].toString())
            .run();
    assumeTrue(write.stdout().equals("refused\n"), () -> "Cannot make writes fail: " + write);
    return wrapper.toArray(String[]::new);
  }

  static void setWritable(Path folder, boolean writable) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      all.forEach(path -> path.toFile().setWritable(writable, writable));
    }
  }
}

package dev.classvault.it.faults;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The ways in which a file goes bad. */
enum Damage {
  FLIPPED,
  CUT,
  APPENDED,
  DELETED;

  static final List<Damage> ALTERATIONS = List.of(FLIPPED, CUT, APPENDED);

  /** Closing the result puts the good bytes back. */
  Closeable applyTo(Path file) throws IOException {
    byte[] good = Files.readAllBytes(file);
    byte[] bad =
        Arrays.copyOf(
            good, this == CUT ? good.length / 2 : good.length + (this == APPENDED ? 1 : 0));
    if (this == FLIPPED && bad.length > 0) {
      bad[bad.length / 2] ^= 1;
    }
    Files.delete(file);
    if (this != DELETED) {
      Files.write(file, bad);
    }
    return () -> Files.write(file, good);
  }
}

package dev.classvault.tool.license;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.work.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Receives the only copy of a new license's text, before its record is written to the store. */
public interface LicenseSink {
  void write(String text) throws IOException;

  /** Discards the text, because the license's record could not be stored. */
  default void discard() throws IOException {}

  /** A sink that writes to a new or empty file, following a symbolic link. */
  static LicenseSink file(Path out) throws IOException {
    if (Files.exists(out) && (!Files.isRegularFile(out) || Files.size(out) > 0)) {
      throw Failure.usage(
          out + " exists already, and may be the only copy of another license.",
          "Give --out the name of a new file, or - for stdout.");
    }
    Path file = Files.exists(out) ? out.toRealPath() : out;
    return new LicenseSink() {
      @Override
      public void write(String text) throws IOException {
        AtomicFiles.write(file, text.getBytes(US_ASCII), AtomicFiles.Access.OWNER);
      }

      @Override
      public void discard() throws IOException {
        Files.delete(file);
      }
    };
  }
}

package dev.classvault.tool.license;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.work.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes the only copy of a new license, before the store has its record. */
public interface LicenseSink {
  void write(String text) throws IOException;

  /** Takes back the text of a license that the store did not record. */
  default void discard() throws IOException {}

  /** A file that is new or empty. A link to one stays a link. */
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

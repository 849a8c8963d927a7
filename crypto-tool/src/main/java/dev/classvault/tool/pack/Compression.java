package dev.classvault.tool.pack;

import dev.classvault.tool.input.ArchiveEntry;
import java.util.zip.Deflater;

/** Chooses the deflate level of a block. */
final class Compression {
  /** On class files, the default level 6 takes much longer for a few percent. */
  static final int LEVEL = 4;

  private static final int SAMPLES = 8;
  private static final int SAMPLE_BYTES = 1024;

  private Compression() {}

  /**
   * Test-compresses a few samples, to skip images and archives, which are slowest to deflate and do
   * not shrink.
   */
  static int levelFor(Span span, byte[] plain) {
    int sampled = SAMPLES * SAMPLE_BYTES;
    if (plain.length < 2 * sampled || span.entries().stream().anyMatch(ArchiveEntry::isClass)) {
      return LEVEL;
    }
    byte[] sample = new byte[sampled];
    for (int i = 0; i < SAMPLES; i++) {
      int middle = (2 * i + 1) * (plain.length / (2 * SAMPLES));
      System.arraycopy(plain, middle - SAMPLE_BYTES / 2, sample, i * SAMPLE_BYTES, SAMPLE_BYTES);
    }
    Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    try {
      deflater.setInput(sample);
      deflater.finish();
      int deflated = deflater.deflate(new byte[sampled]);
      return deflated > sampled * 0.98 ? Deflater.NO_COMPRESSION : LEVEL;
    } finally {
      deflater.end();
    }
  }
}

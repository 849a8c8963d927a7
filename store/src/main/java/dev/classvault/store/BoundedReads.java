package dev.classvault.store;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads a stream of known length without temporary copies. */
final class BoundedReads {
  /** The JDK caches a direct buffer for each thread, as large as its largest channel read. */
  private static final int STEP_BYTES = 64 << 10;

  private BoundedReads() {}

  /** Unlike {@link InputStream#readNBytes(int)}, this never holds the bytes twice. */
  static byte[] read(InputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int offset = 0; offset < length; ) {
      int count = in.read(bytes, offset, Math.min(STEP_BYTES, length - offset));
      if (count < 0) {
        throw new EOFException("it ends after " + offset + " of " + length + " bytes");
      }
      offset += count;
    }
    return bytes;
  }
}

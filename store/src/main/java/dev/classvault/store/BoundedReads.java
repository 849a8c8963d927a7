package dev.classvault.store;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads an object with no more memory than the object takes. */
final class BoundedReads {
  /** Each thread keeps a native buffer as large as its largest read of a channel. */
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

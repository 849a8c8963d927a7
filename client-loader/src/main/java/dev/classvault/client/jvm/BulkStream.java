package dev.classvault.client.jvm;

import java.io.IOException;
import java.io.InputStream;

/** A stream that reads single bytes through its method for many, and not the other way round. */
public abstract class BulkStream extends InputStream {
  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public abstract int read(byte[] buffer, int offset, int length) throws IOException;
}

package dev.classvault.client.files;

import java.io.IOException;

/** The bytes of a file that is on no disk. */
interface JarImage {
  long length();

  /** For one open file, and one thread at a time. */
  Reader newReader();

  interface Reader {
    /** Fills the range, which lies within the image. */
    void read(long position, byte[] buffer, int offset, int length) throws IOException;
  }
}

package dev.classvault.client.files;

import dev.classvault.client.release.RootContent;
import java.io.IOException;

/** A public root where the publisher placed it, so that the links of a Class-Path lead to it. */
record PublicImage(RootContent root) implements JarImage, JarImage.Reader {
  @Override
  public long length() {
    return root.index().contentLength();
  }

  @Override
  public Reader newReader() {
    return this;
  }

  @Override
  public void read(long position, byte[] buffer, int offset, int length) throws IOException {
    root.content(position, length).readNBytes(buffer, offset, length);
  }
}

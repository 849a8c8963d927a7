package dev.classvault.tool.pack;

import java.io.IOException;

/** Packs an application. */
public final class Packer {
  private Packer() {}

  /** Reads and checks the input, then writes blocks, indexes, name tables and the catalog. */
  public static Packed pack(PackRequest request, PackTarget target) throws IOException {
    throw new UnsupportedOperationException();
  }
}

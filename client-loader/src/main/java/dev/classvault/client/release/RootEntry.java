package dev.classvault.client.release;

import java.io.InputStream;

/** One row of one root. */
public record RootEntry(RootContent root, int row) {
  public long size() {
    return root.index().size(row);
  }

  public boolean isFolder() {
    return root.index().isFolder(row);
  }

  /** The binary name of the class in this entry, whichever variant it is. */
  public String className() {
    String name = root.index().name(row);
    int start =
        name.startsWith(RootContent.VERSIONS)
            ? name.indexOf('/', RootContent.VERSIONS.length()) + 1
            : 0;
    return name.substring(start, Math.max(start, name.length() - ".class".length()))
        .replace('/', '.');
  }

  public InputStream open() {
    return root.open(row);
  }
}

package dev.classvault.client.files;

import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A root as an uncompressed zip file that is never built: each read makes the bytes that it needs.
 * Listing it reads the index alone, and reading an entry opens only that entry's blocks. From its
 * first use it costs 20 bytes an entry.
 */
final class ZipImage implements JarImage {
  private final RootContent root;
  private volatile @Nullable ZipLayout layout;

  ZipImage(RootContent root) {
    this.root = root;
  }

  private ZipLayout layout() {
    ZipLayout known = layout;
    if (known == null) {
      known = new ZipLayout(root.index());
      layout = known;
    }
    return known;
  }

  @Override
  public long length() {
    return layout().length();
  }

  @Override
  public Reader newReader() {
    return new Cursor();
  }

  private final class Cursor implements Reader {
    private final ZipLayout zip = layout();

    /** The rest of an entry that is partly read, and where that rest starts in the zip. */
    private @Nullable InputStream content;

    private long contentPosition;

    @Override
    public void read(long position, byte[] buffer, int offset, int length) throws IOException {
      int part = zip.partAt(position);
      for (int done = 0; done < length; part++) {
        long at = position + done;
        int count = (int) Math.min(length - done, zip.start(part + 1) - at);
        int inHeader = zip.copyHeader(part, at, buffer, offset + done, count);
        if (inHeader < count) {
          readContent(part, at + inHeader, buffer, offset + done + inHeader, count - inHeader);
        }
        done += count;
      }
    }

    private void readContent(int part, long at, byte[] buffer, int offset, int length)
        throws IOException {
      InputStream in = content;
      content = null;
      long end = zip.start(part + 1);
      if (in == null || contentPosition != at) {
        RootEntry entry = new RootEntry(root, zip.row(part));
        in = entry.open();
        in.skipNBytes(entry.size() - (end - at));
      }
      in.readNBytes(buffer, offset, length);
      contentPosition = at + length;
      // A stream holds its block, which an idle jar file must not.
      content = contentPosition < end ? in : null;
    }
  }
}

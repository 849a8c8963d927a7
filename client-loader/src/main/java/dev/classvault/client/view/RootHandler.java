package dev.classvault.client.view;

import dev.classvault.client.content.Entry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.jspecify.annotations.Nullable;

/** Serves a root's inner URLs: the root as a zip stream, and its entries as in a folder. */
final class RootHandler extends URLStreamHandler {
  static final RootHandler INSTANCE = new RootHandler();

  @Override
  protected URLConnection openConnection(URL url) {
    return new Connection(url);
  }

  private static final class Connection extends URLConnection {
    Connection(URL url) {
      super(url);
    }

    private Address address() throws IOException {
      Address address = Address.of(Urls.decode(url.getPath()));
      if (address == null) {
        throw new FileNotFoundException(url.toString());
      }
      return address;
    }

    /** Null for the root itself. */
    private @Nullable Entry entry() throws IOException {
      Address address = address();
      Entry entry = address.name().isEmpty() ? null : address.mount().root().find(address.name());
      if (entry == null && !address.name().isEmpty()) {
        throw new FileNotFoundException(url.toString());
      }
      return entry;
    }

    @Override
    public void connect() throws IOException {
      entry();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      Entry entry = entry();
      return entry == null ? address().mount().zip().open() : entry.open();
    }

    @Override
    public long getContentLengthLong() {
      try {
        Entry entry = entry();
        return entry == null ? address().mount().zip().length() : entry.size();
      } catch (IOException e) {
        return -1;
      }
    }

    @Override
    public long getLastModified() {
      try {
        return address().mount().lastModified(entry());
      } catch (IOException e) {
        return 0;
      }
    }
  }
}

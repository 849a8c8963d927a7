package dev.classvault.tool;

import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Opens a store on first use, and for writing only on request, so that read-only commands need no
 * write permission.
 */
final class LazyStore implements Closeable {
  private final String location;
  private @Nullable Store reader;
  private @Nullable Store writer;

  LazyStore(String location) {
    this.location = location;
  }

  LazyStore(Store open) {
    this.location = "";
    this.writer = open;
  }

  synchronized Store forReading() throws IOException {
    if (writer != null) {
      return writer;
    }
    if (reader == null) {
      reader = Stores.open(location);
    }
    return reader;
  }

  synchronized Store forWriting() throws IOException {
    if (writer == null) {
      writer = Stores.openForPublishing(location);
    }
    return writer;
  }

  synchronized Store create() throws IOException {
    if (writer == null) {
      writer = Stores.create(location);
    }
    return writer;
  }

  @Override
  public synchronized void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
    if (writer != null) {
      writer.close();
    }
  }
}

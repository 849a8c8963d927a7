package dev.classvault.store;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A key-value store of byte arrays. A name consists of slash-separated segments of letters, digits,
 * {@code .}, {@code _} and {@code -}, none of which starts with a dot. Writes are atomic, and
 * durable when they return. Safe for concurrent use by threads and processes.
 */
public interface Store extends Closeable {
  /** One row of a listing. */
  record Item(String name, long size, Instant modified) {}

  /** The object's bytes, or null if there is none. */
  byte @Nullable [] get(String name) throws IOException;

  boolean exists(String name) throws IOException;

  /** Returns false, and changes nothing, if the name is taken. */
  boolean putIfAbsent(String name, byte[] data) throws IOException;

  /** Returns false, and changes nothing, unless the object exists and holds {@code expected}. */
  boolean compareAndSwap(String name, byte[] expected, byte[] replacement) throws IOException;

  /** All objects under a prefix that ends with a slash, recursively and in no particular order. */
  List<Item> list(String prefix) throws IOException;

  /**
   * Visits the names that {@link #list} returns. The folder and S3 stores stream them instead of
   * collecting them.
   */
  default void forEachName(String prefix, Consumer<String> action) throws IOException {
    list(prefix).forEach(item -> action.accept(item.name()));
  }

  /** Does nothing if there is no such object. */
  void delete(String name) throws IOException;
}

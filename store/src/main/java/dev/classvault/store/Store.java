package dev.classvault.store;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Objects by name. A name is segments of letters, digits, {@code .}, {@code _} and {@code -} joined
 * by slashes, none starting with a dot. Readers see an object whole or not at all, and a write is
 * durable when it returns. Safe for many threads and many processes.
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

  /** Every object below a prefix that ends in a slash, at any depth, in no promised order. */
  List<Item> list(String prefix) throws IOException;

  /** The names that {@link #list} gives. A real store holds only a few in memory at a time. */
  default void forEachName(String prefix, Consumer<String> action) throws IOException {
    list(prefix).forEach(item -> action.accept(item.name()));
  }

  /** Does nothing if there is no such object. */
  void delete(String name) throws IOException;
}

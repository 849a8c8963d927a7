package dev.classvault.server.access;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stored record, and either what it says or why it cannot be believed. */
public final class CheckedRecord<T> {
  private final byte[] bytes;
  private final @Nullable T value;
  private final @Nullable Failure damage;

  private CheckedRecord(byte[] bytes, @Nullable T value, @Nullable Failure damage) {
    this.bytes = bytes;
    this.value = value;
    this.damage = damage;
  }

  static <T> CheckedRecord<T> of(byte[] bytes, Supplier<T> verify) {
    try {
      return new CheckedRecord<>(bytes, verify.get(), null);
    } catch (Failure damage) {
      return new CheckedRecord<>(bytes, null, damage);
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  /** About the bytes of heap that this takes, with its place in a cache. */
  int weight() {
    return 1024 + 2 * bytes.length;
  }

  public @Nullable Failure damage() {
    return damage;
  }

  /** Throws the damage, if there is any. */
  public T get() {
    if (damage != null) {
      throw damage;
    }
    return requireNonNull(value);
  }
}

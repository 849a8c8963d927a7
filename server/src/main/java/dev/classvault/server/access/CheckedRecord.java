package dev.classvault.server.access;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bytes of a stored record, with either its verified value or the verification failure. */
public final class CheckedRecord<T> {
  private final byte[] bytes;
  private final @Nullable T value;
  private final @Nullable Failure failure;

  private CheckedRecord(byte[] bytes, @Nullable T value, @Nullable Failure failure) {
    this.bytes = bytes;
    this.value = value;
    this.failure = failure;
  }

  static <T> CheckedRecord<T> of(byte[] bytes, Supplier<T> verify) {
    try {
      return new CheckedRecord<>(bytes, verify.get(), null);
    } catch (Failure failure) {
      return new CheckedRecord<>(bytes, null, failure);
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  /** The approximate heap size in bytes, including its cache entry. */
  int weight() {
    return 1024 + 2 * bytes.length;
  }

  public @Nullable Failure failure() {
    return failure;
  }

  /** Returns the verified value, or throws the verification failure. */
  public T get() {
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(value);
  }
}

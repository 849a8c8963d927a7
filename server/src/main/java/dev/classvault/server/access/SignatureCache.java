package dev.classvault.server.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import java.util.function.Supplier;

/** Caches the result of verifying each record, until the record or the key list changes. */
final class SignatureCache<T> {
  private record Entry<T>(byte[] keyList, CheckedRecord<T> checked) {}

  private final Cache<String, Entry<T>> byName;

  SignatureCache(long maximumBytes) {
    byName =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .weigher((String name, Entry<T> entry) -> entry.checked().weight())
            .executor(Runnable::run)
            .build();
  }

  CheckedRecord<T> check(String name, byte[] bytes, byte[] keyList, Supplier<T> verify) {
    Entry<T> known = byName.getIfPresent(name);
    if (known != null
        && Arrays.equals(known.checked().bytes(), bytes)
        && Arrays.equals(known.keyList(), keyList)) {
      return known.checked();
    }
    CheckedRecord<T> checked = CheckedRecord.of(bytes, verify);
    byName.put(name, new Entry<>(keyList, checked));
    return checked;
  }
}

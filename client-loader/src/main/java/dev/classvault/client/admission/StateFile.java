package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.EncryptedCacheFile;
import dev.classvault.client.cache.ProcessLock;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.trust.ClientState;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the cache remembers of one license. Several launches may update it at once. */
final class StateFile {
  /** A process must not open a lock file twice at once, however many loaders it has. */
  private static final Object PROCESS_LOCK = new Object();

  private final EncryptedCacheFile file;

  StateFile(AppCache cache, LicenseFile license, boolean bundled) {
    file =
        new EncryptedCacheFile(
            cache, cache.stateFile(license.id(), bundled), Kind.CLIENT_STATE, license.cacheKey());
  }

  @Nullable ClientState read() {
    byte[] plain = file.read();
    return plain == null ? null : ClientState.decode(plain);
  }

  /**
   * Derives the next state from the stored one, where null leaves that as it is. False if it could
   * not be written.
   */
  boolean update(UnaryOperator<@Nullable ClientState> change) {
    synchronized (PROCESS_LOCK) {
      ProcessLock lock = ProcessLock.acquire(file.cache().file("state.lock"), 2_000);
      try (lock) {
        ClientState next = change.apply(read());
        if (next == null || file.write(next.chain().terms().format(), next.encode())) {
          return true;
        }
        // An old state that cannot be replaced must not go on serving after a refusal.
        if (next.refusal() != null) {
          file.file().delete();
        }
        return false;
      }
    }
  }

  /** Remembers how far the clock has come, to within a minute. */
  void observe(ClientState state, long now) {
    if (now > state.latestLocalTime() + 60) {
      update(stored -> stored == null ? null : stored.seenAt(now));
    }
  }
}

package dev.classvault.client.cache;

import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.wire.Limits;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** A file of the cache that only the holder of one license can read or write unnoticed. */
public record EncryptedCacheFile(AppCache cache, File file, Kind kind, Secret key) {
  /** Null if it is missing or damaged, or was written for another license file. */
  public byte @Nullable [] read() {
    byte[] box = AppCache.read(file, Limits.SEALED_BYTES);
    return box == null ? null : EncryptedFile.decrypt(kind, key, box);
  }

  public boolean write(int format, byte[] plain) {
    return cache.write(file, EncryptedFile.encrypt(kind, format, key, plain));
  }
}

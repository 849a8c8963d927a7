package dev.classvault.client.release;

import dev.classvault.proto.crypto.Ref;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/** One block of a root, with its plain bytes while they are in use. */
public final class Block {
  final Ref ref;
  private volatile @Nullable SoftReference<byte[]> plain;

  /** Set on each use, and cleared by {@link BlockCache} to find those not used since. */
  volatile boolean used;

  Block(Ref ref) {
    this.ref = ref;
  }

  byte @Nullable [] plain() {
    SoftReference<byte[]> held = plain;
    return held == null ? null : held.get();
  }

  void hold(byte[] bytes) {
    plain = new SoftReference<>(bytes);
  }

  void drop() {
    plain = null;
  }
}

package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of earlier releases, by the fingerprint of their plain bytes. Safe for many threads.
 */
final class EarlierBlocks {
  private final PackTarget target;
  private final Secret contentSecret;
  private final Map<ByteBuffer, Ref> blocks = new ConcurrentHashMap<>();
  private final Set<Hash> damaged = ConcurrentHashMap.newKeySet();

  EarlierBlocks(PackTarget target) {
    this.target = target;
    this.contentSecret = target.secret().content();
  }

  /** Reads the earlier indexes; they are known once the workers are done. */
  void load(Workers workers) throws IOException {
    Set<Hash> seen = new HashSet<>();
    for (ReleaseManifest manifest : target.earlier()) {
      for (Root root : manifest.allRoots()) {
        if (seen.add(root.index().hash())) {
          workers.submit(() -> load(root.index()));
        }
      }
    }
  }

  private void load(Ref index) throws IOException {
    byte[] sealed = target.get(index.hash());
    if (sealed != null && !index.proves(sealed)) {
      damaged.add(index.hash());
    } else if (sealed != null) {
      for (Ref block : new Index(Sealed.open(Kind.INDEX, index, sealed)).blocks()) {
        blocks.put(ByteBuffer.wrap(block.fingerprint()), block);
      }
    }
  }

  /** A block with these plain bytes that the store still has, or null. */
  @Nullable Ref find(byte[] plain) throws IOException {
    if (blocks.isEmpty()) {
      return null;
    }
    Ref block = blocks.get(ByteBuffer.wrap(Sealed.fingerprint(contentSecret, plain)));
    return block != null && target.has(block.hash()) ? block : null;
  }

  /** A damaged index only costs reuse, unless the new release would share it. */
  void refuseIfDamaged(Ref index) {
    if (damaged.contains(index.hash())) {
      throw Sealed.mismatch(Kind.INDEX, index.hash());
    }
  }
}

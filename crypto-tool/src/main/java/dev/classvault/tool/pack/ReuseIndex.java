package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.work.WorkerPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds reusable roots and blocks of earlier releases by their fingerprints. Thread-safe. */
final class ReuseIndex {
  private final PackTarget target;
  private final Secret contentSecret;
  private final Map<ByteBuffer, IndexedRoot> roots = new ConcurrentHashMap<>();
  private final Map<ByteBuffer, Ref> blocks = new ConcurrentHashMap<>();
  private final Set<Hash> damaged = ConcurrentHashMap.newKeySet();

  ReuseIndex(PackTarget target) {
    this.target = target;
    this.contentSecret = target.secret().content();
  }

  /** Reads the earlier indexes. */
  void load(WorkerPool workers) throws IOException {
    Set<Hash> seen = new HashSet<>();
    for (ReleaseManifest manifest : target.earlierManifests()) {
      for (Root root : manifest.allRoots()) {
        if (seen.add(root.index().hash())) {
          workers.submit(() -> load(root));
        }
      }
    }
    workers.await();
  }

  private void load(Root root) throws IOException {
    Ref ref = root.index();
    byte[] sealed = target.get(ref.hash());
    if (sealed != null && !ref.proves(sealed)) {
      damaged.add(ref.hash());
    } else if (sealed != null) {
      Index index = new Index(Sealed.open(Kind.INDEX, ref, sealed));
      index.blocks().forEach(block -> blocks.put(ByteBuffer.wrap(block.fingerprint()), block));
      if (ref.fingerprint().length > 0) {
        roots.put(
            ByteBuffer.wrap(ref.fingerprint()), new IndexedRoot(ref, index, root.publicHash()));
      }
    }
  }

  /** A root with this fingerprint, all of whose blocks the store still has, or null. */
  @Nullable IndexedRoot root(byte[] fingerprint) throws IOException {
    IndexedRoot root = roots.get(ByteBuffer.wrap(fingerprint));
    for (Ref block : root == null ? List.<Ref>of() : root.index().blocks()) {
      if (!target.has(block.hash())) {
        return null;
      }
    }
    return root;
  }

  /** A block with these plain bytes that the store still has, or null. */
  @Nullable Ref block(byte[] plain) throws IOException {
    if (blocks.isEmpty()) {
      return null;
    }
    Ref block = blocks.get(ByteBuffer.wrap(Sealed.fingerprint(contentSecret, plain)));
    return block != null && target.has(block.hash()) ? block : null;
  }

  /**
   * Fails if the new release would refer to a damaged stored index. Otherwise such an index only
   * prevents reuse.
   */
  void refuseIfDamaged(Ref index) {
    if (damaged.contains(index.hash())) {
      throw Sealed.mismatch(Kind.INDEX, index.hash());
    }
  }
}

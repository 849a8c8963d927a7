package dev.classvault.tool.release;

import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.tool.pack.PackTarget;
import dev.classvault.tool.pack.PackedRelease;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A pack target that writes nothing and skips training, for comparing the input with an existing
 * release. It keeps all objects except blocks in memory.
 */
final class DryRunPack implements PackTarget {
  private static final byte[] BLOCK_HEADER = Kind.BLOCK.wrap(new byte[0]);

  private final PackTarget target;
  private final Map<Hash, byte[]> kept = new ConcurrentHashMap<>();

  DryRunPack(PackTarget target) {
    this.target = target;
  }

  PackedRelease run(PublishJob.PackStep packing) throws IOException {
    return packing.into(
        this, (training, firstInput, manifest, catalog) -> new UseOrder(new long[0]));
  }

  @Override
  public AppSecret secret() {
    return target.secret();
  }

  @Override
  public List<ReleaseManifest> earlierManifests() throws IOException {
    return target.earlierManifests();
  }

  @Override
  public byte @Nullable [] get(Hash hash) throws IOException {
    byte[] object = kept.containsKey(hash) ? kept.get(hash) : target.get(hash);
    // Treat a damaged object as missing, since this pack may be meant to repair it.
    return object != null && Hash.of(object).equals(hash) ? object : null;
  }

  @Override
  public boolean has(Hash hash) throws IOException {
    return target.has(hash);
  }

  @Override
  public boolean put(Hash hash, byte[] object) {
    if (!Arrays.equals(BLOCK_HEADER, Arrays.copyOf(object, BLOCK_HEADER.length))) {
      kept.put(hash, object);
    }
    return false;
  }
}

package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A target in memory, which can read a release back as a client would. */
final class MemoryTarget implements PackTarget {
  final Map<Hash, byte[]> objects = new ConcurrentHashMap<>();
  final AtomicInteger puts = new AtomicInteger();
  private final List<ReleaseManifest> earlier = new ArrayList<>();

  PackedRelease pack(Path... inputs) throws IOException {
    return pack(PackRequest.builder().build(List.of(inputs)));
  }

  PackedRelease protect(String packageName, Path... inputs) throws IOException {
    return pack(PackRequest.builder().protect(List.of(packageName)).build(List.of(inputs)));
  }

  PackedRelease pack(PackRequest request) throws IOException {
    PackedRelease packed =
        Packer.pack(
            request,
            this,
            List.of(),
            (training, firstInput, manifest, catalog) -> fail("Training needs a real launcher"));
    earlier.add(0, packed.manifest());
    return packed;
  }

  Index index(Root root) {
    return new Index(Sealed.open(Kind.INDEX, root.index(), get(root.index().hash())));
  }

  byte[] content(Root root) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    index(root)
        .blocks()
        .forEach(block -> content.writeBytes(Sealed.open(Kind.BLOCK, block, get(block.hash()))));
    return content.toByteArray();
  }

  /** The files of a protected root, by name. */
  Map<String, byte[]> files(Root root) {
    Index index = index(root);
    byte[] content = content(root);
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (int row : index.originalOrder()) {
      if (!index.isFolder(row)) {
        byte[] bytes =
            Arrays.copyOfRange(
                content, (int) index.offset(row), (int) (index.offset(row) + index.size(row)));
        assertThat(index.crc(row)).isEqualTo(Zip.crc(bytes));
        files.put(index.name(row), bytes);
      }
    }
    return files;
  }

  @Override
  public AppSecret secret() {
    return new AppSecret(new Secret(new byte[Secret.LENGTH]), "app");
  }

  @Override
  public List<ReleaseManifest> earlierManifests() {
    return earlier;
  }

  @Override
  public byte[] get(Hash hash) {
    return objects.get(hash);
  }

  @Override
  public boolean has(Hash hash) {
    return objects.containsKey(hash);
  }

  @Override
  public boolean put(Hash hash, byte[] object) {
    puts.incrementAndGet();
    return objects.putIfAbsent(hash, object) == null;
  }
}

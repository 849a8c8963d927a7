package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.ByteSource;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Packs one archive. For an unchanged jar it reuses the root of an earlier release without reading
 * the entries. Call {@link #check}, {@link #sealBlocks} and {@link #sealIndex} once each and in
 * that order, and wait for the workers after each.
 */
final class RootPacker {
  /**
   * Part of the fingerprint. Increase it when the same jar would give a different index or
   * different scan results.
   */
  private static final int LAYOUT = 4;

  private final PackContext context;
  private final InputArchive archive;
  private final String path;
  private final boolean isPublic;
  private final ConstantPoolScan scan;
  private final byte[] fingerprint;
  private final @Nullable RootSealer sealer;
  private final LongAdder newBytes = new LongAdder();
  private @Nullable IndexedRoot indexed;
  private byte[] nameTable = {};

  RootPacker(
      PackContext context,
      InputArchive archive,
      String path,
      boolean isPublic,
      List<String> ownPrefixes)
      throws IOException {
    this.context = context;
    this.archive = archive;
    this.path = path;
    this.isPublic = isPublic;
    scan = new ConstantPoolScan(ownPrefixes);
    fingerprint =
        fingerprint(List.of(LAYOUT, isPublic, ZoneId.systemDefault(), ownPrefixes).toString());
    indexed = context.reuseIndex().root(fingerprint);
    sealer = indexed == null ? new RootSealer(context, archive, isPublic) : null;
  }

  /**
   * A keyed hash of the jar's bytes and of the settings that affect its root. Empty unless the
   * archive is a complete jar.
   */
  private byte[] fingerprint(String settings) throws IOException {
    ByteSource jar = archive.jar();
    if (jar == null) {
      return new byte[0];
    }
    MessageDigest digest = Hash.digest();
    jar.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return context
        .contentSecret()
        .derive("root fingerprint", digest.digest())
        .derive("settings", settings.getBytes(UTF_8))
        .reveal();
  }

  InputArchive archive() {
    return archive;
  }

  boolean isPublic() {
    return isPublic;
  }

  ConstantPoolScan scan() {
    return scan;
  }

  /** Verifies every entry, and finds the blocks that can be reused. */
  void check() throws IOException {
    if (sealer != null) {
      sealer.check(scan);
    }
  }

  void sealBlocks() throws IOException {
    if (sealer != null) {
      sealer.sealBlocks(newBytes);
    }
  }

  void sealIndex() throws IOException {
    indexed = sealer == null ? requireNonNull(indexed) : sealer.sealIndex(newBytes);
    nameTable = indexed.nameTable(archive, context.nameSalt());
    context.write(nameTable(), nameTable, newBytes);
  }

  Hash nameTable() {
    return Hash.of(nameTable);
  }

  /**
   * A root with scan results gets no fingerprint, so that the next pack scans it again instead of
   * reusing it.
   */
  Root root(boolean holdsProvider) {
    Ref ref = requireNonNull(indexed).ref();
    byte[] mark = holdsProvider || !scan.fontReaders().isEmpty() ? new byte[0] : fingerprint;
    return new Root(
        archive.name(),
        new Ref(ref.hash(), ref.key(), ref.sealedLength(), ref.plainLength(), mark),
        indexed.publicHash(),
        archive.isMultiRelease(),
        holdsProvider,
        path.equals(archive.name()) ? "" : path);
  }

  PackResult.Row row() {
    int classes = (int) archive.stream().filter(ArchiveEntry::isClass).count();
    long stored = requireNonNull(indexed).bytes() + nameTable.length;
    return new PackResult.Row(
        archive.name(), path, isPublic, classes, archive.size(), stored, newBytes.sum());
  }
}

package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.layout.Limits;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Archive;
import dev.classvault.tool.input.Entry;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Packs one archive. Each step is called once, in order, when the workers have done the last. */
final class RootPacker {
  private final Job job;
  private final Archive archive;
  private final boolean isPublic;
  private final ClassScan scan;
  private final Listing listing;
  private final List<Span> entrySpans;
  private final List<SpanBlocks> content;
  private final LongAdder newBytes = new LongAdder();
  private @Nullable Hash publicHash;

  /** A root whose objects are with the writers. */
  record Stored(Ref index, Hash nameTable, long bytes) {}

  private @Nullable Stored stored;

  RootPacker(Job job, Archive archive, boolean isPublic, ClassScan scan) {
    this.job = job;
    this.archive = archive;
    this.isPublic = isPublic;
    this.scan = scan;
    listing = new Listing(archive);
    entrySpans = Cutter.cut(listing.entries(), job.contentSecret());
    List<Span> spans =
        isPublic ? List.of(Span.of(requireNonNull(archive.jar()), archive.size())) : entrySpans;
    content = spans.stream().map(span -> new SpanBlocks(job, span, !isPublic)).toList();
  }

  Archive archive() {
    return archive;
  }

  boolean isPublic() {
    return isPublic;
  }

  ClassScan scan() {
    return scan;
  }

  /** Reads every entry, which proves it whole, and finds the blocks that need no sealing. */
  void check() throws IOException {
    if (isPublic) {
      job.workers().submit(this::checkJar);
      for (Span span : entrySpans) {
        job.workers().submit(() -> span.read((piece, plain) -> scan.read(span.entries(), plain)));
      }
    } else {
      for (SpanBlocks blocks : content) {
        job.workers()
            .submit(() -> blocks.check(plain -> scan.read(blocks.span().entries(), plain)));
      }
    }
  }

  private void checkJar() throws IOException {
    MessageDigest digest = Hash.digest();
    content.get(0).check(digest::update);
    publicHash = Hash.fromBytes(digest.digest());
  }

  void sealBlocks() throws IOException {
    for (SpanBlocks blocks : content) {
      blocks.seal(newBytes);
    }
  }

  void sealIndex() throws IOException {
    List<Ref> blocks = new ArrayList<>();
    List<NameTable.Row> classes = new ArrayList<>();
    ToLongFunction<byte[]> hasher = NameTable.hasher(job.nameSalt());
    for (SpanBlocks span : content) {
      for (Entry entry : span.span().entries()) {
        if (entry.isClass() && entry.size() > 0) {
          classes.add(
              new NameTable.Row(
                  hasher.applyAsLong(entry.className().getBytes(UTF_8)), blocks.size()));
        }
      }
      blocks.addAll(span.refs());
    }
    byte[] payload = Index.encode(listing.rows(), blocks, PackageInfos.of(archive.manifest()));
    Sealed index = Sealed.seal(Kind.INDEX, job.contentSecret(), payload, Compression.LEVEL);
    if (payload.length > Limits.INDEX_BYTES || index.bytes().length > Limits.SEALED_BYTES) {
      throw Listing.tooLarge(archive);
    }
    job.earlier().refuseIfDamaged(index.ref());
    byte[] table = NameTable.encode(blocks.stream().map(Ref::hash).toList(), classes);
    long blockBytes =
        blocks.stream()
            .collect(Collectors.toMap(Ref::hash, Ref::sealedLength, (a, b) -> a))
            .values()
            .stream()
            .mapToLong(n -> n)
            .sum();
    stored =
        new Stored(index.ref(), Hash.of(table), blockBytes + index.bytes().length + table.length);
    job.write(index.ref().hash(), index.bytes(), newBytes);
    job.write(stored.nameTable(), table, newBytes);
  }

  Hash nameTable() {
    return requireNonNull(stored).nameTable();
  }

  Root root(boolean holdsProvider) {
    return new Root(
        archive.name(),
        requireNonNull(stored).index(),
        publicHash,
        archive.isMultiRelease(),
        holdsProvider);
  }

  PackResult.Row row() {
    int classes = (int) archive.stream().filter(Entry::isClass).count();
    return new PackResult.Row(
        archive.name(),
        isPublic,
        classes,
        archive.size(),
        requireNonNull(stored).bytes(),
        newBytes.sum());
  }
}

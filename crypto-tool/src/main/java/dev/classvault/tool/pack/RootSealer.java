package dev.classvault.tool.pack;

import static java.util.Objects.requireNonNull;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.wire.Limits;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Reads an archive, and encrypts its blocks and index, in the steps that {@link RootPacker}
 * describes.
 */
final class RootSealer {
  private final PackContext job;
  private final InputArchive archive;
  private final boolean isPublic;
  private final IndexRows listing;
  private final List<Span> entrySpans;
  private final List<SpanBlocks> content;
  private @Nullable Hash publicHash;

  RootSealer(PackContext job, InputArchive archive, boolean isPublic) {
    this.job = job;
    this.archive = archive;
    this.isPublic = isPublic;
    listing = new IndexRows(archive);
    entrySpans = SpanSplitter.cut(listing.entries(), job.contentSecret());
    List<Span> spans =
        isPublic ? List.of(Span.of(requireNonNull(archive.jar()), archive.size())) : entrySpans;
    content = spans.stream().map(span -> new SpanBlocks(job, span, !isPublic)).toList();
  }

  void check(ConstantPoolScan scan) throws IOException {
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

  void sealBlocks(LongAdder newBytes) throws IOException {
    for (SpanBlocks blocks : content) {
      blocks.seal(newBytes);
    }
  }

  IndexedRoot sealIndex(LongAdder newBytes) throws IOException {
    List<Ref> blocks = content.stream().flatMap(span -> span.refs().stream()).toList();
    byte[] payload = Index.encode(listing.rows(), blocks, PackageInfos.of(archive.manifest()));
    Sealed index = Sealed.seal(Kind.INDEX, job.contentSecret(), payload, Compression.LEVEL);
    if (payload.length > Limits.INDEX_BYTES || index.bytes().length > Limits.SEALED_BYTES) {
      throw IndexRows.tooLarge(archive);
    }
    job.earlier().refuseIfDamaged(index.ref());
    job.write(index.ref().hash(), index.bytes(), newBytes);
    return new IndexedRoot(index.ref(), new Index(payload), publicHash);
  }
}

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
  private final PackContext context;
  private final InputArchive archive;
  private final boolean isPublic;
  private final IndexRows rows;
  private final List<Span> entrySpans;
  private final List<SpanBlocks> content;
  private @Nullable Hash publicHash;

  RootSealer(PackContext context, InputArchive archive, boolean isPublic) {
    this.context = context;
    this.archive = archive;
    this.isPublic = isPublic;
    rows = new IndexRows(archive);
    entrySpans = SpanSplitter.toSpans(rows.entries(), context.contentSecret());
    List<Span> spans =
        isPublic ? List.of(Span.of(requireNonNull(archive.jar()), archive.size())) : entrySpans;
    content = spans.stream().map(span -> new SpanBlocks(context, span, !isPublic)).toList();
  }

  void check(ConstantPoolScan scan) throws IOException {
    if (isPublic) {
      context.workers().submit(this::checkJar);
      for (Span span : entrySpans) {
        context
            .workers()
            .submit(() -> span.read((piece, plain) -> scan.read(span.entries(), plain)));
      }
    } else {
      for (SpanBlocks blocks : content) {
        context
            .workers()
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
    byte[] payload = Index.encode(rows.rows(), blocks, PackageInfos.of(archive.manifest()));
    Sealed index = Sealed.seal(Kind.INDEX, context.contentSecret(), payload, Compression.LEVEL);
    if (payload.length > Limits.INDEX_BYTES || index.bytes().length > Limits.SEALED_BYTES) {
      throw IndexRows.tooLarge(archive);
    }
    context.reuseIndex().refuseIfDamaged(index.ref());
    context.write(index.ref().hash(), index.bytes(), newBytes);
    return new IndexedRoot(index.ref(), new Index(payload), publicHash);
  }
}

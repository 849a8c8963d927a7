package dev.classvault.tool.pack;

import static java.util.Objects.requireNonNull;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.tool.input.InputApplication;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one span, built in two passes: {@link #check} reads the input and writes nothing,
 * and {@link #seal} encrypts and stores the blocks that are new.
 */
final class SpanBlocks {
  private static final class Block {
    final int length;
    final long crc;
    byte @Nullable [] kept;
    @Nullable Ref ref;

    Block(byte[] plain) {
      length = plain.length;
      crc = crcOf(plain);
    }
  }

  private final PackContext context;
  private final Span span;
  private final boolean deflate;
  private final List<Block> blocks = new ArrayList<>();

  SpanBlocks(PackContext context, Span span, boolean deflate) {
    this.context = context;
    this.span = span;
    this.deflate = deflate;
    context.addToTotal(span.size());
  }

  Span span() {
    return span;
  }

  /** Passes the plaintext of each block to {@code reader}, in order. */
  void check(Consumer<byte[]> reader) throws IOException {
    span.read(
        (piece, plain) -> {
          reader.accept(plain);
          Block block = new Block(plain);
          block.ref = context.reuseIndex().block(plain);
          block.kept = block.ref == null && context.tryReserveMemory(plain.length) ? plain : null;
          blocks.add(block);
          context.reportProgress(block.ref == null ? plain.length : 2L * plain.length);
        });
    // The size of a generated zip is known only now.
    context.addToTotal(blocks.stream().mapToLong(block -> block.length).sum() - span.size());
  }

  void seal(LongAdder newBytes) throws IOException {
    if (blocks.stream().anyMatch(block -> block.ref == null && block.kept == null)) {
      context.workers().submit(() -> readAgain(newBytes));
      return;
    }
    for (Block block : blocks) {
      byte[] plain = block.kept;
      if (plain != null) {
        seal(block, plain, newBytes);
      }
    }
  }

  private void readAgain(LongAdder newBytes) throws IOException {
    AtomicInteger read = new AtomicInteger();
    span.read(
        (piece, plain) -> {
          if (read.incrementAndGet() > blocks.size() || blocks.get(piece).crc != crcOf(plain)) {
            throw InputApplication.changed("an input");
          }
          if (blocks.get(piece).ref == null) {
            seal(blocks.get(piece), plain, newBytes);
          }
        });
    if (read.get() < blocks.size()) {
      throw InputApplication.changed("an input");
    }
  }

  private void seal(Block block, byte[] plain, LongAdder newBytes) throws IOException {
    block.kept = null;
    context
        .workers()
        .submit(
            () -> {
              int level = deflate ? Compression.levelFor(span, plain) : Deflater.NO_COMPRESSION;
              Sealed sealed = Sealed.seal(Kind.BLOCK, context.contentSecret(), plain, level);
              block.ref = sealed.ref();
              context.write(sealed.ref().hash(), sealed.bytes(), newBytes);
              context.reportProgress(plain.length);
            });
  }

  /** Call this once the workers are done. */
  List<Ref> refs() {
    return blocks.stream().map(block -> requireNonNull(block.ref)).toList();
  }

  private static long crcOf(byte[] plain) {
    CRC32 crc = new CRC32();
    crc.update(plain);
    return crc.getValue();
  }
}

package dev.classvault.server.transport;

import dev.classvault.server.api.Reply;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/**
 * Iterates over the parts of a reply, and reads ahead while the current part is loading. It holds
 * parts by soft reference and requests a collected one again, so a stalled client cannot retain
 * what the cache has evicted.
 */
final class ReplyPartCursor {
  private static final int READ_AHEAD_BYTES = 1 << 20;
  private static final int MOST_READ_AHEAD = 16;

  private final Reply reply;
  private int index;

  /**
   * The number of parts to read ahead. It starts at a value for typical blocks, and then follows
   * the size of the last part.
   */
  private int readAhead = 8;

  /** The parts that have been requested, starting at {@link #index}. */
  private final Deque<Reference<CompletableFuture<byte[]>>> window = new ArrayDeque<>(1);

  ReplyPartCursor(Reply reply) {
    this.reply = reply;
  }

  boolean isFinished() {
    return index == reply.parts();
  }

  CompletableFuture<byte[]> current() {
    CompletableFuture<byte[]> part = window.isEmpty() ? null : window.element().get();
    if (part == null) {
      part = reply.part().apply(index);
      window.poll();
      window.addFirst(new SoftReference<>(part));
    }
    while (!part.isDone() && window.size() < Math.min(readAhead, reply.parts() - index)) {
      window.add(new SoftReference<>(reply.part().apply(index + window.size())));
    }
    return part;
  }

  void advance(int length) {
    readAhead = Math.min(MOST_READ_AHEAD, 1 + READ_AHEAD_BYTES / Math.max(1, length));
    window.poll();
    index++;
  }
}

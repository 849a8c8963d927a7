package dev.classvault.server.transport;

import dev.classvault.server.api.Reply;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/**
 * Walks the parts of a reply, and reads ahead of a part that has to come from the store. It holds
 * each only softly and asks again for one that is collected, so no client can pin what the cache
 * has dropped.
 */
final class ReplyPartCursor {
  private static final int READ_AHEAD_BYTES = 1 << 20;
  private static final int MOST_READ_AHEAD = 16;

  private final Reply reply;
  private int index;

  /** In parts: at first for blocks of the usual size, then for those like the last. */
  private int readAhead = 8;

  /** The parts from {@link #index} on that have been asked for. */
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

package dev.classvault.server.transport;

import static java.util.Objects.requireNonNull;

import dev.classvault.server.api.Reply;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Walks the parts of a reply, and reads ahead of a part that has to come from the store. While a
 * transfer waits it holds them only softly: a stalled client cannot pin what the cache has dropped.
 */
final class Parts {
  private static final int READ_AHEAD = 16;

  private final Reply reply;
  private int index;

  /** The parts from {@link #index} on that have been asked for; null while resting. */
  private @Nullable Deque<CompletableFuture<byte[]>> window = new ArrayDeque<>(1);

  private @Nullable Reference<Deque<CompletableFuture<byte[]>>> resting;

  Parts(Reply reply) {
    this.reply = reply;
  }

  boolean isFinished() {
    return index == reply.parts();
  }

  CompletableFuture<byte[]> current() {
    Deque<CompletableFuture<byte[]>> asked = window();
    if (asked.isEmpty()) {
      asked.add(reply.part().apply(index));
    }
    CompletableFuture<byte[]> part = asked.element();
    while (!part.isDone() && asked.size() < Math.min(READ_AHEAD, reply.parts() - index)) {
      asked.add(reply.part().apply(index + asked.size()));
    }
    return part;
  }

  void advance() {
    window().poll();
    index++;
  }

  void rest() {
    resting = new SoftReference<>(window());
    window = null;
  }

  private Deque<CompletableFuture<byte[]>> window() {
    if (window == null) {
      Deque<CompletableFuture<byte[]>> kept = requireNonNull(resting).get();
      window = kept == null ? new ArrayDeque<>() : kept;
    }
    return window;
  }
}

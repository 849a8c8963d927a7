package dev.classvault.server.transport;

import dev.classvault.server.api.Reply;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Writes one reply with back-pressure: each piece of 64 KiB is written only after the socket has
 * accepted the previous one, so a slow client holds one piece of buffer memory. It runs on the
 * channel's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write also fails the last of its piece.
final class ReplyWriter {
  /** The connection on which the reply is written. */
  interface Owner {
    void onProgress();

    boolean isLastResponse();

    /** Called once. */
    void onFinished(ChannelHandlerContext context, Outcome outcome);
  }

  /** The result of the write, and whether the connection can be kept alive. */
  record Outcome(int status, long bytes, boolean complete, boolean reusable) {}

  private static final int PIECE_BYTES = 64 << 10;
  private static final int PIECES_PER_TURN = 16;

  private final ChannelHandlerContext context;
  private final HttpRequest request;
  private final CompletableFuture<Reply> pending;
  private final Owner owner;
  private Reply reply = Reply.UNAVAILABLE;
  private @Nullable ReplyPartCursor parts;
  private @Nullable HttpResponse head;
  private int partLength;
  private int offset;
  private long sent;
  private long pieceEnd = PIECE_BYTES;

  ReplyWriter(
      ChannelHandlerContext context,
      HttpRequest request,
      CompletableFuture<Reply> pending,
      Owner owner) {
    this.context = context;
    this.request = request;
    this.pending = pending;
    this.owner = owner;
  }

  void run() {
    try {
      if (parts != null) {
        send(parts);
      } else if (pending.isDone()) {
        start(pending.join());
      } else {
        resumeAfter(pending);
      }
    } catch (RuntimeException e) {
      Reply instead = Reply.UNAVAILABLE;
      if (e.getCause() instanceof Reply.ReplacedException replaced) {
        instead = replaced.reply();
      } else {
        StoreFailureLog.report(e);
      }
      if (head == null) {
        start(instead);
      } else {
        // Abort, which a client treats as an outage. A part of length 0 would mean "no such
        // object".
        end(false);
      }
    }
  }

  private void start(Reply chosen) {
    reply = chosen;
    parts = new ReplyPartCursor(chosen);
    run();
  }

  /**
   * Avoids {@code whenCompleteAsync}, whose queued task would retain the value while the event loop
   * is busy.
   */
  private void resumeAfter(CompletableFuture<?> awaited) {
    awaited.whenComplete((value, error) -> context.executor().execute(this::run));
  }

  private void send(ReplyPartCursor source) {
    int pieces = 0;
    while (!source.isFinished()) {
      CompletableFuture<byte[]> part = source.current();
      if (!part.isDone()) {
        resumeAfter(part);
        context.flush();
        return;
      }
      byte[] bytes = part.join();
      if (offset > 0 && bytes.length != partLength) {
        // The part was garbage-collected during a stall, and has changed in the store since.
        end(false);
        return;
      }
      partLength = bytes.length;
      if (bytes.length == 0 && !reply.framed() && reply.status().equals(HttpResponseStatus.OK)) {
        start(Reply.MISSING_OBJECT);
        return;
      }
      ChannelFuture written = write(source, bytes, (int) (pieceEnd - sent));
      if (sent >= pieceEnd && !source.isFinished()) {
        pieceEnd = sent + PIECE_BYTES;
        context.flush();
        if (!written.isSuccess() || ++pieces == PIECES_PER_TURN) {
          written.addListener(done -> resume(done.isSuccess()));
          return;
        }
        owner.onProgress();
      }
    }
    writeHead(0);
    context.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT).addListener(f -> end(f.isSuccess()));
  }

  /** Continues as a new event-loop task, so that one fast client cannot starve the others. */
  private void resume(boolean written) {
    if (written) {
      owner.onProgress();
      context.executor().execute(this::run);
    } else {
      end(false);
    }
  }

  private ChannelFuture write(ReplyPartCursor source, byte[] bytes, int room) {
    writeHead(bytes.length);
    int length = Math.min(bytes.length - offset, room);
    // Copied, because a wrapped buffer would retain the whole part while the client stalls.
    ByteBuf content = context.alloc().ioBuffer(length).writeBytes(bytes, offset, length);
    if (offset == 0 && reply.framed()) {
      ByteBuf prefix = context.alloc().ioBuffer(Integer.BYTES).writeInt(bytes.length);
      context.write(new DefaultHttpContent(prefix));
      sent += Integer.BYTES;
    }
    sent += length;
    offset += length;
    if (offset == bytes.length) {
      offset = 0;
      source.advance(bytes.length);
    }
    return context.write(new DefaultHttpContent(content));
  }

  private void writeHead(int length) {
    if (head == null) {
      head = ResponseHead.of(request, reply, length, owner.isLastResponse());
      context.write(head);
    }
  }

  private void end(boolean complete) {
    boolean reusable = complete && head != null && HttpUtil.isKeepAlive(head);
    owner.onFinished(context, new Outcome(reply.status().code(), sent, complete, reusable));
  }
}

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
 * Sends one reply, a piece at a time: the next is written only when the socket has taken the last,
 * so a slow reader holds one piece of buffer memory. It runs on the channel's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write also fails the last of its piece.
final class ReplyWriter {
  /** The connection that a transfer belongs to. */
  interface Owner {
    void progressed();

    boolean isLastResponse();

    /** Called once. */
    void ended(ChannelHandlerContext context, Outcome outcome);
  }

  /** How it went, and whether the connection can take another request. */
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
      if (e.getCause() instanceof Reply.Replaced replaced) {
        instead = replaced.reply();
      } else {
        StoreFailureLog.report(e);
      }
      if (head == null) {
        start(instead);
      } else {
        // A cut response is an outage to the client; a length of 0 would say "no such object".
        end(false);
      }
    }
  }

  private void start(Reply chosen) {
    reply = chosen;
    parts = new ReplyPartCursor(chosen);
    run();
  }

  /** Not {@code whenCompleteAsync}, whose task would pin the value while the loop is busy. */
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
        // It was fetched anew after a stall, and the store has changed it.
        end(false);
        return;
      }
      partLength = bytes.length;
      if (bytes.length == 0 && !reply.framed() && reply.status().equals(HttpResponseStatus.OK)) {
        start(Reply.LACKING);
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
        owner.progressed();
      }
    }
    writeHead(0);
    context.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT).addListener(f -> end(f.isSuccess()));
  }

  /** Goes to the back of the loop's queue, so that one fast reader cannot hold up the others. */
  private void resume(boolean written) {
    if (written) {
      owner.progressed();
      context.executor().execute(this::run);
    } else {
      end(false);
    }
  }

  private ChannelFuture write(ReplyPartCursor source, byte[] bytes, int room) {
    writeHead(bytes.length);
    int length = Math.min(bytes.length - offset, room);
    // A copy, since a view would pin the whole part for as long as the client stalls.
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
    owner.ended(context, new Outcome(reply.status().code(), sent, complete, reusable));
  }
}

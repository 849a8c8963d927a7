package dev.classvault.server.transport;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.classvault.server.api.Exchange;
import dev.classvault.server.api.Reply;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers one client's requests in order, and drops a client that makes no progress. All of its
 * state belongs to the channel's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close.
final class Connection extends ChannelInboundHandlerAdapter implements Transfer.Owner {
  /** The event that asks a connection to close once it has answered what it was asked. */
  static final Object DRAIN = new Object();

  private record Turn(Exchange exchange, Supplier<CompletableFuture<Reply>> reply) {}

  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final int PIPELINED_REQUESTS = 16;

  private final Service service;
  private final InetAddress client;

  /** The first is being answered. */
  private final Deque<Turn> turns = new ArrayDeque<>(2);

  private int bodyBytes;
  private boolean draining;
  private long lastProgress = System.nanoTime();
  private @Nullable Future<?> watchdog;

  Connection(Service service, InetAddress client) {
    this.service = service;
    this.client = client;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    watch(context);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (watchdog != null) {
      watchdog.cancel(false);
    }
  }

  /** Bytes that trickle in are no progress: only a whole request is. */
  private void watch(ChannelHandlerContext context) {
    long left = lastProgress + service.clientTimeout().toNanos() - System.nanoTime();
    if (left <= 0) {
      context.close();
    } else {
      watchdog = context.executor().schedule(() -> watch(context), left, TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public void progressed() {
    lastProgress = System.nanoTime();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    Turn turn =
        message instanceof RequestReader.Rejected rejected
            ? new Turn(rejected.exchange(), () -> completedFuture(rejected.reply()))
            : new Turn((Exchange) message, () -> service.api().answer((Exchange) message));
    int length = turn.exchange().body().length;
    // A client that pipelines past the limit gets its answers so far, then has to connect again.
    draining |=
        turns.size() > PIPELINED_REQUESTS || bodyBytes + length > RequestReader.LONGEST_BODY;
    if (!draining) {
      bodyBytes += length;
      turns.add(turn);
      if (turns.size() == 1) {
        answer(context, turn);
      }
    }
  }

  private void answer(ChannelHandlerContext context, Turn turn) {
    progressed();
    new Transfer(context, turn.exchange().request(), turn.reply().get(), this).run();
  }

  @Override
  public boolean isLastResponse() {
    return draining && turns.size() == 1;
  }

  @Override
  public void ended(ChannelHandlerContext context, Transfer.Outcome outcome) {
    progressed();
    Exchange exchange = turns.remove().exchange();
    bodyBytes -= exchange.body().length;
    Turn next = turns.peek();
    if (!outcome.reusable() || (draining && next == null)) {
      draining = true;
      context.close();
    } else if (next != null) {
      context.executor().execute(() -> answer(context, next));
    }
    service
        .observer()
        .accept(exchange.toRecord(outcome.status(), outcome.bytes(), outcome.complete(), client));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == DRAIN) {
      draining = true;
      if (turns.isEmpty()) {
        context.close();
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof IOException || cause instanceof DecoderException) {
      LOG.debug("The connection from {} failed.", client, cause);
    } else {
      LOG.error("The connection from {} failed.", client, cause);
    }
    context.close();
  }
}

package dev.classvault.server.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.classvault.server.api.Exchange;
import dev.classvault.server.api.Reply;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslCloseCompletionEvent;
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
 * Answers the requests of one connection in order, and closes it when the client makes no progress.
 * Its state is confined to the channel's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close.
final class ConnectionHandler extends ChannelInboundHandlerAdapter implements ReplyWriter.Owner {
  /** The user event that closes the connection once its queued requests are answered. */
  static final Object DRAIN = new Object();

  /** Like {@link #DRAIN}, for a client that has sent more than the server will read. */
  static final Object OVERRUN = new Object();

  /** The user event that is fired when all requests so far have been answered. */
  static final Object IDLE = new Object();

  private record QueuedRequest(
      Exchange exchange, Supplier<CompletableFuture<Reply>> reply, int weight) {
    QueuedRequest(Exchange exchange, Supplier<CompletableFuture<Reply>> reply) {
      this(exchange, reply, exchange.weight());
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(ConnectionHandler.class);
  private static final int PIPELINED_REQUESTS = 16;
  private static final int LINGER_SECONDS = 2;

  private final ConnectionContext shared;
  private final RequestBudgetHandler budgetHandler;
  private final InetAddress client;

  /** The unanswered requests. The response to the first is in progress. */
  private final Deque<QueuedRequest> queue = new ArrayDeque<>(2);

  /**
   * Whether to delay the close. Closing while the client is still sending causes a TCP reset, which
   * can discard the response.
   */
  private boolean lingerOnClose;

  private boolean inputEnded;
  private boolean continuePending;
  private boolean draining;
  private long lastProgress;
  private @Nullable Future<?> timeoutCheck;

  ConnectionHandler(
      ConnectionContext shared, RequestBudgetHandler budgetHandler, InetAddress client) {
    this.budgetHandler = budgetHandler;
    this.shared = shared;
    this.client = client;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    onProgress();
    checkTimeout(context);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (timeoutCheck != null) {
      timeoutCheck.cancel(false);
    }
  }

  /** Enforces the client timeout. Part of a request does not count as progress. */
  private void checkTimeout(ChannelHandlerContext context) {
    long left = lastProgress + shared.clientTimeout().toNanos() - shared.nanoTime().getAsLong();
    if (left <= 0) {
      context.close();
    } else {
      timeoutCheck =
          context.executor().schedule(() -> checkTimeout(context), left, TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public void onProgress() {
    lastProgress = shared.nanoTime().getAsLong();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    continuePending = false;
    if (draining) {
      return;
    }
    QueuedRequest request =
        message instanceof RequestAggregator.Rejected rejected
            ? new QueuedRequest(rejected.exchange(), () -> completedFuture(rejected.reply()))
            : new QueuedRequest(
                (Exchange) message, () -> shared.responder().apply((Exchange) message));
    if (queue.size() > PIPELINED_REQUESTS || !budgetHandler.admit(request.weight())) {
      overrun(context);
      return;
    }
    queue.add(request);
    if (message instanceof RequestAggregator.Rejected) {
      overrun(context);
    }
    if (queue.size() == 1) {
      answer(context, request);
    }
  }

  /** Stops reading, answers the queued requests, and then does a lingering close. */
  private void overrun(ChannelHandlerContext context) {
    lingerOnClose = !inputEnded;
    drain(context);
  }

  private void drain(ChannelHandlerContext context) {
    draining = true;
    budgetHandler.stop();
    if (queue.isEmpty()) {
      context.close();
    }
  }

  /** Writes below the HTTP encoder, which would count "100 Continue" as the final response. */
  private void sendContinueIfPending(ChannelHandlerContext context) {
    if (continuePending && queue.isEmpty() && !draining) {
      continuePending = false;
      context
          .pipeline()
          .context(HttpServerCodec.class)
          .writeAndFlush(Unpooled.copiedBuffer("HTTP/1.1 100 Continue\r\n\r\n", US_ASCII));
    }
  }

  private void answer(ChannelHandlerContext context, QueuedRequest request) {
    onProgress();
    new ReplyWriter(context, request.exchange().request(), request.reply().get(), this).run();
  }

  @Override
  public boolean isLastResponse() {
    return draining && queue.size() == 1;
  }

  @Override
  public void onFinished(ChannelHandlerContext context, ReplyWriter.Outcome outcome) {
    onProgress();
    QueuedRequest done = queue.remove();
    Exchange exchange = done.exchange();
    budgetHandler.release(done.weight());
    QueuedRequest next = queue.peek();
    if (!outcome.reusable() || (draining && next == null)) {
      finish(context, outcome.complete());
    } else if (next != null) {
      context.executor().execute(() -> answer(context, next));
    } else {
      context.pipeline().fireUserEventTriggered(IDLE);
      sendContinueIfPending(context);
    }
    shared
        .observer()
        .accept(exchange.toRecord(outcome.status(), outcome.bytes(), outcome.complete(), client));
  }

  private void finish(ChannelHandlerContext context, boolean complete) {
    draining = true;
    budgetHandler.stop();
    queue.forEach(unanswered -> budgetHandler.release(unanswered.weight()));
    queue.clear();
    if (complete && lingerOnClose) {
      context.executor().schedule(() -> context.close(), LINGER_SECONDS, TimeUnit.SECONDS);
    } else {
      context.close();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == DRAIN) {
      drain(context);
    } else if (event == OVERRUN) {
      overrun(context);
    } else if (event == RequestAggregator.EXPECTS_CONTINUE) {
      continuePending = true;
      sendContinueIfPending(context);
    } else if (event instanceof ChannelInputShutdownEvent
        || event instanceof SslCloseCompletionEvent) {
      inputEnded = true;
      lingerOnClose = false;
      drain(context);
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

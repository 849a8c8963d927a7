package dev.classvault.server.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.server.api.Exchange;
import dev.classvault.server.api.Reply;
import dev.classvault.server.monitor.AccessRecord;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.net.InetAddress;
import java.nio.channels.ClosedChannelException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The server's plain HTTP pipeline on an {@link EmbeddedChannel}. The test plays the client, the
 * clock and the source of replies.
 */
final class EmbeddedConnection {
  static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** The requests that the pipeline has asked to have answered. */
  final List<Exchange> requests = new ArrayList<>();

  final List<AccessRecord> log = new ArrayList<>();

  private final List<CompletableFuture<Reply>> replies = new ArrayList<>();
  private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(false);
  private final MockTicker ticker = Ticker.newMockTicker();
  private final FakeSocket socket = new FakeSocket();
  private final EmbeddedChannel channel =
      EmbeddedChannel.builder().ticker(ticker).register(false).handlers(socket).build();

  EmbeddedConnection(RequestBudget budget) throws Exception {
    ConnectionContext shared =
        new ConnectionContext(
            this::respond, Clock.systemUTC(), ticker::nanoTime, TIMEOUT, log::add);
    channel.config().setAllocator(allocator);
    channel
        .pipeline()
        .addLast(
            new ChannelInitializer<EmbeddedChannel>() {
              @Override
              protected void initChannel(EmbeddedChannel registered) {
                ConnectionPipeline.install(
                    registered.pipeline(), null, budget, shared, InetAddress.getLoopbackAddress());
              }
            });
    channel.register();
  }

  private CompletableFuture<Reply> respond(Exchange exchange) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    requests.add(exchange);
    replies.add(reply);
    return reply;
  }

  static String get(String path, String... headers) {
    return "GET "
        + path
        + " HTTP/1.1\r\n"
        + String.join("\r\n", headers)
        + (headers.length > 0 ? "\r\n\r\n" : "\r\n");
  }

  void send(String text) {
    channel.writeInbound(allocator.buffer().writeBytes(text.getBytes(ISO_8859_1)));
  }

  /** Answers the latest of the {@link #requests}. */
  void answer(Reply reply) {
    replies.get(replies.size() - 1).complete(reply);
    runTasks();
  }

  void answer(String text) {
    answer(Reply.text(HttpResponseStatus.OK, text));
  }

  void fail(Exception error) {
    replies.get(replies.size() - 1).completeExceptionally(error);
    runTasks();
  }

  void fire(Object event) {
    channel.pipeline().fireUserEventTriggered(event);
    runTasks();
  }

  void advance(Duration time) {
    ticker.advance(time.toNanos(), TimeUnit.NANOSECONDS);
    runTasks();
  }

  void runTasks() {
    channel.runPendingTasks();
    channel.checkException();
  }

  /** From now on writes stay pending, as on a socket whose send buffer is full. */
  void stopReading() {
    socket.stalled = true;
  }

  /** Takes the writes that are pending now, and no later ones. */
  void readPending() {
    socket.deliver();
    runTasks();
  }

  void resumeReading() {
    socket.stalled = false;
    readPending();
  }

  /** All that has reached the client. */
  String received() {
    return socket.received.toString();
  }

  /** The capacity of the buffers that have not been released. */
  long bufferBytes() {
    return allocator.metric().usedHeapMemory() + allocator.metric().usedDirectMemory();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  void disconnect() {
    channel.close().syncUninterruptibly();
    runTasks();
  }

  void disconnectAndCheckForLeaks() {
    disconnect();
    replies.forEach(reply -> reply.complete(Reply.UNAVAILABLE));
    runTasks();
    assertThat(bufferBytes()).as("bytes of leaked buffers").isZero();
  }

  /** Completes a write only once it is flushed and the client reads. */
  private static final class FakeSocket extends ChannelOutboundHandlerAdapter {
    private record Write(ByteBuf bytes, ChannelPromise promise) {}

    private final List<Write> pending = new ArrayList<>();
    private final StringBuilder received = new StringBuilder();
    private boolean stalled;
    private boolean closed;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
      pending.add(new Write((ByteBuf) message, promise));
      if (closed) {
        deliver();
      }
    }

    @Override
    public void flush(ChannelHandlerContext context) {
      if (!stalled) {
        deliver();
      }
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
      closed = true;
      deliver();
      var unused = context.close(promise);
    }

    private void deliver() {
      List<Write> writes = List.copyOf(pending);
      pending.clear();
      for (Write write : writes) {
        String text = write.bytes().toString(ISO_8859_1);
        write.bytes().release();
        if (closed) {
          write.promise().tryFailure(new ClosedChannelException());
        } else {
          received.append(text);
          write.promise().trySuccess();
        }
      }
    }
  }
}

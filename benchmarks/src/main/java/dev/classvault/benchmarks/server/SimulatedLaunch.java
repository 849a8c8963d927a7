package dev.classvault.benchmarks.server;

import dev.classvault.benchmarks.harness.Trial;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One client on one connection: a launch request, then each batch, checked byte for byte. */
@SuppressWarnings("FutureReturnValueIgnored") // A failure ends the connection, which is reported.
final class SimulatedLaunch extends SimpleChannelInboundHandler<HttpObject> {
  /** Suppresses the reads that decoders request by themselves when auto-read is off. */
  private static final class NoMoreReads extends ChannelOutboundHandlerAdapter {
    @Override
    public void read(ChannelHandlerContext context) {}
  }

  private final ServedRelease served;
  private final Iterator<ServedRelease.Batch> batches;
  private final boolean stalls;
  private final long start = System.nanoTime();
  private final CompletableFuture<Double> seconds = new CompletableFuture<>();
  private @Nullable ByteBuffer expected;

  /**
   * If {@code stalls} is true, the client completes and stops reading when its first batch begins
   * to arrive.
   */
  SimulatedLaunch(ServedRelease served, List<ServedRelease.Batch> batches, boolean stalls) {
    this.served = served;
    this.batches = batches.iterator();
    this.stalls = stalls;
  }

  CompletableFuture<Double> seconds() {
    return seconds;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    send(context, HttpMethod.GET, served.launchPath(), new byte[0]);
  }

  private void send(ChannelHandlerContext context, HttpMethod method, String path, byte[] body) {
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, method, path, Unpooled.wrappedBuffer(body));
    request.headers().set(HttpHeaderNames.AUTHORIZATION, served.authorization());
    HttpUtil.setContentLength(request, body.length);
    context.writeAndFlush(request);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) throws IOException {
    if (part instanceof HttpResponse head && !head.status().equals(HttpResponseStatus.OK)) {
      throw new IOException("status " + head.status());
    }
    if (stalls && expected != null) {
      context.channel().config().setAutoRead(false);
      context.pipeline().addFirst(new NoMoreReads());
      seconds.complete(Trial.secondsSince(start));
    } else if (part instanceof HttpContent content) {
      check(content);
      if (content instanceof LastHttpContent) {
        next(context);
      }
    }
  }

  private void check(HttpContent content) throws IOException {
    if (expected != null) {
      ByteBuffer got = content.content().nioBuffer();
      int end = expected.position() + got.remaining();
      boolean cut = content instanceof LastHttpContent && end < expected.limit();
      if (cut || !got.equals(expected.slice(expected.position(), got.remaining()))) {
        throw new IOException("wrong bytes");
      }
      expected.position(end);
    }
  }

  private void next(ChannelHandlerContext context) {
    if (batches.hasNext()) {
      ServedRelease.Batch batch = batches.next();
      expected = ByteBuffer.wrap(batch.response());
      send(context, HttpMethod.POST, served.bulkPath(), batch.hashes());
    } else {
      seconds.complete(Trial.secondsSince(start));
      context.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    seconds.completeExceptionally(cause);
    context.close();
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext context) {
    seconds.completeExceptionally(new IOException("the connection ended early"));
  }
}

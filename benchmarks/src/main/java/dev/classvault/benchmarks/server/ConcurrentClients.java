package dev.classvault.benchmarks.server;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Runs many simulated clients against one server. Closing it disconnects those that remain. */
final class ConcurrentClients implements AutoCloseable {
  private static final int LIMIT_MINUTES = 5;

  private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(NioIoHandler.newFactory());
  private final SslContext tls;
  private final int port;

  ConcurrentClients(ServedRelease served, int port) throws SSLException {
    this.tls =
        SslContextBuilder.forClient().trustManager(served.tls("authority.crt").toFile()).build();
    this.port = port;
  }

  /**
   * Starts all clients at once, and returns the sorted durations in seconds of those that
   * succeeded.
   */
  List<Double> run(int count, Supplier<SimulatedLaunch> clients)
      throws InterruptedException, TimeoutException {
    List<SimulatedLaunch> downloads = Stream.generate(clients).limit(count).toList();
    downloads.forEach(this::connect);
    List<Double> seconds = new ArrayList<>();
    for (SimulatedLaunch download : downloads) {
      try {
        seconds.add(download.seconds().get(LIMIT_MINUTES, TimeUnit.MINUTES));
      } catch (ExecutionException e) {
        System.err.println("benchmarks: a download failed: " + e.getCause());
      }
    }
    Collections.sort(seconds);
    return seconds;
  }

  private void connect(SimulatedLaunch download) {
    var unused =
        new Bootstrap()
            .group(loops)
            .channel(NioSocketChannel.class)
            .handler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    SslHandler handshake = tls.newHandler(channel.alloc(), "localhost", port);
                    handshake.setHandshakeTimeout(LIMIT_MINUTES, TimeUnit.MINUTES);
                    channel.pipeline().addLast(handshake, new HttpClientCodec(), download);
                  }
                })
            .connect(InetAddress.getLoopbackAddress(), port);
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}

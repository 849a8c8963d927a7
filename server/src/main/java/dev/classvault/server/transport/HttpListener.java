package dev.classvault.server.transport;

import dev.classvault.common.failure.Failure;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The listening socket, its event loops and its connections. */
public final class HttpListener {
  private static final int BACKLOG = 4096;

  /** Netty's default allocator without heap arenas, each of which would retain 4 MiB. */
  private static final PooledByteBufAllocator BUFFERS =
      new PooledByteBufAllocator(
          true,
          0,
          PooledByteBufAllocator.defaultNumDirectArena(),
          PooledByteBufAllocator.defaultPageSize(),
          PooledByteBufAllocator.defaultMaxOrder(),
          PooledByteBufAllocator.defaultSmallCacheSize(),
          PooledByteBufAllocator.defaultNormalCacheSize(),
          PooledByteBufAllocator.defaultUseCacheForAllThreads());

  private final ConnectionContext shared;
  private final @Nullable CertificateReloader certificates;
  private final int maximumConnections;
  private final EventLoopGroup loops;
  private final ChannelGroup connections;
  private final AtomicInteger open = new AtomicInteger();
  private final LongAdder refused = new LongAdder();
  private final RequestBudget budget;
  private final Channel socket;

  /** Starts to listen, for plain HTTP if {@code certificates} is null. */
  public HttpListener(
      InetSocketAddress address,
      @Nullable CertificateReloader certificates,
      int maximumConnections,
      long requestBytes,
      ConnectionContext shared) {
    this.shared = shared;
    this.certificates = certificates;
    this.maximumConnections = maximumConnections;
    budget = new RequestBudget(requestBytes, refused::increment);
    loops = newLoops();
    connections = new DefaultChannelGroup(loops.next());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(
                NativeTransports.epoll()
                    ? EpollServerSocketChannel.class
                    : NioServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, BACKLOG)
            .childOption(ChannelOption.ALLOCATOR, BUFFERS)
            .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopLoops();
      throw Failure.setUp(
          "cannot listen on "
              + NetUtil.toSocketAddressString(address)
              + ": "
              + bound.cause().getMessage()
              + ".",
          "Stop what is using that port, or choose another with --port or --bind.");
    }
    socket = bound.channel();
  }

  /**
   * Uses the deprecated classes that Netty 4.1 has too, because Spring Boot 3 forces that version
   * on users of the JUnit extension.
   */
  @SuppressWarnings("deprecation")
  private static EventLoopGroup newLoops() {
    int count = Runtime.getRuntime().availableProcessors();
    DefaultThreadFactory threads = new DefaultThreadFactory("classvault-io", true);
    return NativeTransports.epoll()
        ? new EpollEventLoopGroup(count, threads)
        : new NioEventLoopGroup(count, threads);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close.
  private void accept(SocketChannel channel) {
    channel.closeFuture().addListener(closed -> open.decrementAndGet());
    InetSocketAddress client = channel.remoteAddress();
    if (open.incrementAndGet() > maximumConnections || client == null) {
      refused.increment();
      channel.close();
      return;
    }
    connections.add(channel);
    SslHandler tls = certificates == null ? null : certificates.newHandler(channel.alloc());
    ConnectionPipeline.install(channel.pipeline(), tls, budget, shared, client.getAddress());
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) socket.localAddress();
  }

  public int openConnections() {
    return open.get();
  }

  public long refusedConnections() {
    return refused.sum();
  }

  /** The direct memory that buffers are using now, in the whole process. */
  public static long bufferBytes() {
    return BUFFERS.pinnedDirectMemory();
  }

  /**
   * Stops accepting, gives responses in progress the grace period to finish, and then closes all
   * connections.
   */
  public void stop(Duration grace) {
    socket.close().awaitUninterruptibly();
    connections.forEach(
        channel -> channel.pipeline().fireUserEventTriggered(ConnectionHandler.DRAIN));
    connections.newCloseFuture().awaitUninterruptibly(grace.toMillis());
    stopLoops();
  }

  private void stopLoops() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}

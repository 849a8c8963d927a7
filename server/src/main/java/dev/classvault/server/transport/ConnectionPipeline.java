package dev.classvault.server.transport;

import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** The handlers of one connection, from the socket up. */
final class ConnectionPipeline {
  private static final int LONGEST_REQUEST_LINE = 16 << 10;
  private static final int LONGEST_HEADERS = 16 << 10;

  private ConnectionPipeline() {}

  /** With a null {@code tls}, the connection speaks plain HTTP. */
  static void install(
      ChannelPipeline pipeline,
      @Nullable SslHandler tls,
      RequestBudget budget,
      ConnectionContext shared,
      InetAddress client) {
    RequestBudgetHandler budgetHandler = new RequestBudgetHandler(budget);
    if (tls != null) {
      // The client timeout covers the handshake too.
      tls.setHandshakeTimeoutMillis(0);
      pipeline.addLast(new CloseNotifyDelay(budgetHandler::hasWaitingRequests), tls);
    }
    HttpDecoderConfig limits =
        new HttpDecoderConfig()
            .setMaxInitialLineLength(LONGEST_REQUEST_LINE)
            .setMaxHeaderSize(LONGEST_HEADERS)
            .setHeadersFactory(new LimitedHeaders())
            .setTrailersFactory(new LimitedHeaders());
    pipeline.addLast(
        budgetHandler,
        new HttpServerCodec(limits),
        new RequestAggregator(shared.clock()),
        new ConnectionHandler(shared, budgetHandler, client));
  }
}

package dev.classvault.server.transport;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.wire.Limits;
import dev.classvault.server.api.Exchange;
import dev.classvault.server.api.Reply;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a request's headers and body into an {@link Exchange}. It copies the body, so a slow
 * upload retains no pooled buffers. After rejecting a request it ignores all further input.
 */
final class RequestAggregator extends SimpleChannelInboundHandler<HttpObject> {
  /** A request that is malformed or too large, and the reply that ends its connection. */
  record Rejected(Exchange exchange, Reply reply) {}

  /**
   * The user event that is fired when the client waits for "100 Continue" before sending the body.
   */
  static final Object EXPECTS_CONTINUE = new Object();

  private static final int LONGEST_BODY = Limits.BLOCKS_PER_REQUEST * Hash.LENGTH;

  private static final byte[] EMPTY = {};
  private static final Reply TOO_LARGE =
      Reply.text(
          HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
          "Ask for at most " + Limits.BLOCKS_PER_REQUEST + " objects at a time.");

  private final Clock clock;
  private @Nullable HttpRequest head;
  private @Nullable ByteArrayOutputStream body;
  private boolean rejected;

  RequestAggregator(Clock clock) {
    this.clock = clock;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) throws IOException {
    if (part instanceof HttpRequest request) {
      head = request;
    }
    HttpRequest request = head;
    if (rejected || request == null) {
      return;
    }
    if (part.decoderResult().isFailure()) {
      reject(context, request, malformed(part.decoderResult().cause()));
    } else if (part instanceof HttpContent content) {
      append(context, request, content);
    } else if (HttpUtil.getContentLength(request, 0L) > LONGEST_BODY) {
      reject(context, request, TOO_LARGE);
    } else if (HttpUtil.is100ContinueExpected(request)) {
      context.fireUserEventTriggered(EXPECTS_CONTINUE);
    }
  }

  private void append(ChannelHandlerContext context, HttpRequest request, HttpContent content)
      throws IOException {
    int length = content.content().readableBytes();
    if (length > 0) {
      body = body == null ? new ByteArrayOutputStream(length) : body;
      if (body.size() + length > LONGEST_BODY) {
        reject(context, request, TOO_LARGE);
        return;
      }
      content.content().readBytes(body, length);
    }
    if (content instanceof LastHttpContent) {
      byte[] bytes = body == null ? EMPTY : body.toByteArray();
      head = null;
      body = null;
      context.fireChannelRead(new Exchange(request, bytes, clock.instant()));
    }
  }

  private static Reply malformed(Throwable cause) {
    if (cause instanceof TooLongHttpLineException) {
      return Reply.text(HttpResponseStatus.REQUEST_URI_TOO_LONG, "The path is too long.");
    }
    if (cause instanceof TooLongHttpHeaderException) {
      return Reply.text(
          HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are too long.");
    }
    return Reply.text(HttpResponseStatus.BAD_REQUEST, "This is not an HTTP request.");
  }

  private void reject(ChannelHandlerContext context, HttpRequest request, Reply reply) {
    rejected = true;
    body = null;
    HttpUtil.setKeepAlive(request, false);
    context.fireChannelRead(new Rejected(new Exchange(request, EMPTY, clock.instant()), reply));
  }
}

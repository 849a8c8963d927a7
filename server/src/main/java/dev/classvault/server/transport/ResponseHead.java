package dev.classvault.server.transport;

import dev.classvault.server.api.Reply;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;

/** The status line and headers of a reply. */
final class ResponseHead {
  /** No header name or value comes from a client, so validation is off. */
  private static final HttpHeadersFactory UNCHECKED =
      DefaultHttpHeadersFactory.headersFactory().withValidation(false);

  private ResponseHead() {}

  /**
   * Builds the head for a reply.
   *
   * @param length the body's length; ignored for a framed reply
   * @param last whether the connection closes after this response
   */
  static HttpResponse of(HttpRequest request, Reply reply, int length, boolean last) {
    HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, reply.status(), UNCHECKED);
    HttpHeaders headers = head.headers();
    headers.add(HttpHeaderNames.CONTENT_TYPE, reply.type());
    headers.add(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
    // HTTP/1.0, which some proxies use, has no chunked encoding: closing the connection ends the
    // body.
    boolean modern = request.protocolVersion().isKeepAliveDefault();
    if (!reply.framed()) {
      headers.addInt(HttpHeaderNames.CONTENT_LENGTH, length);
    } else if (modern) {
      headers.add(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    }
    if (last || !modern || !HttpUtil.isKeepAlive(request)) {
      headers.add(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    }
    if (reply.status().equals(HttpResponseStatus.UNAUTHORIZED)) {
      headers.add(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
    } else if (reply.status().equals(HttpResponseStatus.TOO_MANY_REQUESTS)) {
      headers.addInt(HttpHeaderNames.RETRY_AFTER, 1);
    }
    if (reply.allowed() != null) {
      headers.add(HttpHeaderNames.ALLOW, reply.allowed().asciiName());
    }
    return head;
  }
}

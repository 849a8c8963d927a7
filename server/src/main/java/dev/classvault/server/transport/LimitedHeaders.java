package dev.classvault.server.transport;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.TooLongHttpHeaderException;

/** Limits the number of header fields, since a tiny one takes fifty times its size in heap. */
final class LimitedHeaders implements HttpHeadersFactory {
  private static final int MOST_FIELDS = 100;

  @Override
  public HttpHeaders newHeaders() {
    return new DefaultHttpHeaders() {
      @Override
      public HttpHeaders add(CharSequence name, Object value) {
        if (size() >= MOST_FIELDS) {
          throw new TooLongHttpHeaderException("more than " + MOST_FIELDS + " fields");
        }
        return super.add(name, value);
      }
    };
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}

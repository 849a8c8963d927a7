package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;

/** How a {@link Front} responds. An IOException drops the connection. */
interface Fault {
  Fault NONE = (exchange, out) -> send(out, exchange.status(), exchange.type(), exchange.body());

  Fault DROPPED =
      (exchange, out) -> {
        throw new EOFException();
      };

  Fault SILENT = (exchange, out) -> Thread.sleep(Long.MAX_VALUE);

  Fault CUT = half(DROPPED);

  Fault STALLED = half(SILENT);

  /** The right body, and then no end. */
  Fault ENDLESS =
      (exchange, out) -> {
        out.write(head(200, exchange.type(), "Connection: close"));
        out.write(exchange.body());
        while (true) {
          out.write(new byte[16_384]);
        }
      };

  /** A header that grows too quickly for any time-out on silence. */
  Fault TRICKLING =
      (exchange, out) -> {
        out.write("HTTP/1.1 200 OK\r\nServer: ".getBytes(US_ASCII));
        while (true) {
          out.write('x');
          Thread.sleep(200);
        }
      };

  /** 256 MiB of zeros, in 256 KiB. */
  Fault BOMB =
      (exchange, out) -> {
        out.write(head(200, exchange.type(), "Content-Encoding: gzip\r\nConnection: close"));
        try (OutputStream gzip = new GZIPOutputStream(out, 1 << 16)) {
          for (int i = 0; i < 256; i++) {
            gzip.write(new byte[1 << 20]);
          }
        }
      };

  void respond(Front.Exchange exchange, OutputStream out) throws IOException, InterruptedException;

  /** Lets the other responses pass. */
  default Fault when(Predicate<Front.Exchange> affected) {
    return (exchange, out) -> (affected.test(exchange) ? this : NONE).respond(exchange, out);
  }

  static Fault page(int status) {
    return (exchange, out) ->
        send(out, status, "text/html", "<h1>Please sign in</h1>".getBytes(US_ASCII));
  }

  private static Fault half(Fault then) {
    return (exchange, out) -> {
      byte[] body = exchange.body();
      out.write(head(exchange.status(), exchange.type(), "Content-Length: " + body.length));
      out.write(body, 0, body.length / 2);
      then.respond(exchange, out);
    };
  }

  static void send(OutputStream out, int status, String type, byte[] body) throws IOException {
    out.write(head(status, type, "Content-Length: " + body.length));
    out.write(body);
  }

  static byte[] head(int status, String type, String more) {
    return "HTTP/1.1 %d X\r\nContent-Type: %s\r\n%s\r\n\r\n"
        .formatted(status, type, more)
        .getBytes(US_ASCII);
  }
}

package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.Threads;
import dev.classvault.client.transport.AttemptFailure;
import dev.classvault.client.transport.HttpTransport;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.JvmFlags;
import dev.classvault.proto.wire.Limits;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The process that makes a launcher's requests, so that the application's JVM initialises neither
 * TLS nor name resolution. It keeps no state, verifies no signature, and ends with its input.
 */
@SuppressWarnings("EnumOrdinal") // Both ends of the pipe run the same jar.
public final class NetworkHelper {
  private static final int CHUNK_BYTES = 32 * 1024;
  private static final List<String> NETWORK_PROPERTIES =
      List.of(
          "http.",
          "https.",
          "proxy",
          "socks",
          "java.net.",
          "javax.net.ssl.trust",
          "jdk.net.",
          "user.home");

  /** Whether the launcher's own connections follow this system property of the customer's. */
  public static boolean governsConnections(String property) {
    return JvmFlags.startsWithAny(property, NETWORK_PROPERTIES);
  }

  private NetworkHelper() {}

  public static void main(String[] arguments) {
    DataInputStream in = new DataInputStream(System.in);
    DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 2 * CHUNK_BYTES));
    try {
      Pipe.readIntoSystemProperties(in);
      Transport transport = new HttpTransport();
      while (true) {
        Threads.start("request", new Relay(transport, Pipe.Call.read(in), out));
      }
    } catch (IOException endOfInput) {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Makes one request, and passes its response on as it arrives. */
  private record Relay(Transport transport, Pipe.Call call, DataOutputStream out)
      implements Runnable {
    @Override
    public void run() {
      try {
        relay(transport.send(call.request(), call.deadline()));
      } catch (AttemptFailure e) {
        sendError(Pipe.Type.ATTEMPT_FAILED, e.retryAfter().toMillis(), e.getMessage());
      } catch (Failure e) {
        sendError(
            e instanceof Failure.BadData ? Pipe.Type.BAD_DATA : Pipe.Type.BAD_SET_UP,
            0,
            e.getMessage());
      } catch (IOException | RuntimeException | Error e) {
        sendError(Pipe.Type.ATTEMPT_FAILED, 0, call.request().server() + ": " + e);
      }
    }

    private void relay(Transport.Response response) throws IOException {
      try (InputStream body = response.body()) {
        send(Pipe.Type.HEAD, response.status().ordinal(), new byte[0]);
        byte[] chunk = new byte[CHUNK_BYTES];
        // No true response is this long, and the launcher stops reading a false one much earlier.
        long left = 2L * Limits.SEALED_BYTES;
        for (int count; left > 0 && (count = body.read(chunk)) >= 0; left -= count) {
          send(Pipe.Type.DATA, 0, Arrays.copyOf(chunk, count));
        }
      }
      send(Pipe.Type.END, 0, new byte[0]);
    }

    private void sendError(Pipe.Type type, long number, @Nullable String message) {
      send(type, number, String.valueOf(message).getBytes(UTF_8));
    }

    private void send(Pipe.Type type, long number, byte[] payload) {
      synchronized (out) {
        try {
          new Pipe.Frame(call.id(), type, call.deadline().leftMillis(), number, payload).write(out);
          out.flush();
        } catch (IOException launcherHasEnded) {
          Runtime.getRuntime().halt(0);
        }
      }
    }
  }
}

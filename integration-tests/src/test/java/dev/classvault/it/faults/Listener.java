package dev.classvault.it.faults;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Accepts connections on a loopback port, and serves each on a thread of its own. */
final class Listener implements AutoCloseable {
  interface Handler {
    void serve(Socket socket) throws IOException, InterruptedException;
  }

  private final ServerSocket server;
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Listener(Handler handler) throws IOException {
    this(InetAddress.getLoopbackAddress(), 0, handler);
  }

  Listener(InetAddress address, int port, Handler handler) throws IOException {
    server = new ServerSocket(port, 50, address);
    threads.execute(() -> accept(handler));
  }

  private void accept(Handler handler) {
    try {
      while (true) {
        Socket socket = server.accept();
        socket.setTcpNoDelay(true);
        sockets.add(socket);
        threads.execute(() -> serve(handler, socket));
      }
    } catch (IOException | RejectedExecutionException closed) {
      // The test is over.
    }
  }

  private static void serve(Handler handler, Socket socket) {
    try (socket) {
      handler.serve(socket);
    } catch (IOException | InterruptedException ended) {
      // The client gave up, or the test is over.
    }
  }

  /** A request's line and headers. */
  static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  /** Empty if the head has no such header. */
  static String header(String head, String name) {
    Matcher line = Pattern.compile("(?im)^" + name + ": (.*)$").matcher(head);
    return line.find() ? line.group(1) : "";
  }

  int port() {
    return server.getLocalPort();
  }

  int connections() {
    return sockets.size();
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}

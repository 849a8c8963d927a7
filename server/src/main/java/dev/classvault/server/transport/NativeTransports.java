package dev.classvault.server.transport;

import io.netty.channel.epoll.Epoll;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.SslProvider;

/**
 * Chooses epoll and BoringSSL if their native libraries load, and otherwise the JDK's sockets and
 * TLS.
 */
final class NativeTransports {
  private static final boolean ALLOWED = allowed();

  private NativeTransports() {}

  /** From Java 24 on, loading a library without {@code --enable-native-access} prints warnings. */
  private static boolean allowed() {
    if (Runtime.version().feature() < 24) {
      return true;
    }
    try {
      return (boolean)
          Module.class
              .getMethod("isNativeAccessEnabled")
              .invoke(NativeTransports.class.getModule());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Module.isNativeAccessEnabled is missing", e);
    }
  }

  static boolean epoll() {
    return ALLOWED && Epoll.isAvailable();
  }

  static SslProvider tls() {
    return ALLOWED && OpenSsl.isAvailable() ? SslProvider.OPENSSL : SslProvider.JDK;
  }
}

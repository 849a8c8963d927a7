package dev.classvault.client.view;

import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;
import org.jspecify.annotations.Nullable;

/** Tells the JDK of our URL schemes. As a service it outlives changes to system properties. */
public final class SchemeProvider extends URLStreamHandlerProvider {
  @Override
  public @Nullable URLStreamHandler createURLStreamHandler(String scheme) {
    return scheme.equals(Urls.SCHEME) || (Urls.isBorrowed(scheme) && Urls.isInstalled())
        ? RootHandler.INSTANCE
        : null;
  }
}

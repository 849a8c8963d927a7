package dev.classvault.client;

import dev.classvault.client.loader.RootUrls;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The resource URLs of an embedded release. The host's JDK is not patched, so each carries its own
 * handler. A public root has its real file, and a protected one {@code
 * jar:classvault:/7/name.jar!/}.
 */
final class EmbeddedUrls implements RootUrls, AutoCloseable {
  /** Keeps the URLs of two loaders from being equal. */
  private static final AtomicInteger NEXT = new AtomicInteger();

  private final List<RootHandler> handlers = new ArrayList<>();

  EmbeddedUrls(Release release) {
    for (RootContent root : release.roots()) {
      handlers.add(new RootHandler(root, "/" + NEXT.incrementAndGet() + "/" + root.name()));
    }
  }

  @Override
  public URL location(RootContent root) {
    return root.isPublic() ? RootUrls.ofFile(root.file()) : entry(root, "");
  }

  @Override
  public URL entry(RootContent root, String name) {
    return root.isPublic()
        ? RootUrls.inJar(location(root), name)
        : handlers.get(root.number()).url(name);
  }

  @Override
  public void close() throws IOException {
    for (RootHandler handler : handlers) {
      handler.close();
    }
  }
}

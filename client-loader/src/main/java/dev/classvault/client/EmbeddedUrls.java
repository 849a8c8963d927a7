package dev.classvault.client;

import dev.classvault.client.loader.RootUrls;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import java.net.URL;
import java.util.List;

/**
 * The resource URLs of an embedded release. A public root has its real file, and a protected one
 * {@code jar:classvault:/7/name.jar!/}, with a handler of its own since the host's JDK is not
 * patched.
 */
record EmbeddedUrls(List<RootHandler> handlers) implements RootUrls {
  EmbeddedUrls(Release release) {
    this(release.roots().stream().map(RootHandler::new).toList());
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
}

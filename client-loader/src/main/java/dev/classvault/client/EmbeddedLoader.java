package dev.classvault.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.loader.Delegation;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.release.ByteSlice;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.transport.HttpTransport;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The loader that the API hands out. It owns its client, and closes it. */
final class EmbeddedLoader extends ProtectedLoader {
  static {
    registerAsParallelCapable();
  }

  /** From about here, warming up the ciphers saves more than it costs. */
  private static final int MANY_BLOCKS = 100;

  private final ReleaseClient client;
  private final CacheMaintenance maintenance;
  private final EmbeddedUrls urls;

  private EmbeddedLoader(
      ReleaseClient client, Release release, Delegation delegation, EmbeddedUrls urls) {
    super(release, delegation, urls, List.of());
    this.urls = urls;
    this.client = client;
    this.maintenance = client.maintenance(release);
  }

  static EmbeddedLoader open(
      Path licenseFile, Path cacheRoot, Delegation delegation, ProgressListener progress) {
    LicenseFile license = LicenseFile.read(licenseFile);
    AppCache cache = new AppCache(cacheRoot, license.pin());
    var context =
        new ReleaseClient.Context(license, cache, new HttpTransport(), new Listener(progress));
    ReleaseClient client =
        new ReleaseClient(context, requireNonNull(licenseFile.getParent()), false);
    try {
      Release release = client.admit(cached -> {});
      if (!release.manifest().library()) {
        throw Failure.refused(
            "release %s of %s was not packed for embedding."
                .formatted(release.id(), license.pin().app()),
            "Start it with its launcher, or ask the publisher to pack it with --library.");
      }
      ReleaseClient.checkJava(release.manifest());
      if (release.objects().size() > MANY_BLOCKS) {
        Threads.start("ciphers", () -> Sealed.warmUp(false));
      }
      return new EmbeddedLoader(client, release, delegation, new EmbeddedUrls(release)).start();
    } catch (RuntimeException | Error e) {
      client.close();
      throw e;
    }
  }

  private EmbeddedLoader start() {
    // The JDK may load a declared provider by itself, even on a thread of the download.
    if (release().names().first(Root.PROVIDER_SERVICE) != null) {
      fetchSecurityProviders();
    }
    maintenance.startDownload(new UseOrder(new long[0]), List.of());
    Threads.start(
        "maintenance",
        () -> {
          maintenance.claim();
          if (maintenance.awaitEndOfStartUp()) {
            maintenance.complete();
          }
        });
    return this;
  }

  @Override
  protected void beforeDefine(RootContent root, ByteSlice classFile) {
    if (root.holdsProvider() && !release().isComplete()) {
      String text =
          new String(classFile.array(), classFile.offset(), classFile.length(), ISO_8859_1);
      try {
        if (Root.PROVIDER_BASES.stream().anyMatch(text::contains)) {
          fetchSecurityProviders();
        }
      } catch (Failure e) {
        throw new ClassUnavailableError(e.getMessage(), e.exitCode());
      }
    }
  }

  /**
   * Once a security provider is installed, this client's TLS uses it, and a download could need the
   * very class that it is fetching. So all roots with a provider are completed first.
   */
  private void fetchSecurityProviders() {
    release().roots().stream()
        .filter(RootContent::holdsProvider)
        .forEach(root -> release().source().fetchAll(Kind.BLOCK, root.index().blocks()));
  }

  @Override
  public void close() throws IOException {
    super.close();
    for (RootHandler handler : urls.handlers()) {
      handler.close();
    }
    client.close();
    maintenance.claim();
    maintenance.sweep();
    maintenance.close();
    release().close();
  }

  private record Listener(ProgressListener progress) implements Release.Listener {
    @Override
    public void onProgress(long done, long total) {
      progress.onProgress(done, total);
    }

    @Override
    public Error unavailable(Failure failure, boolean speculative) {
      return new ClassUnavailableError(failure.getMessage(), failure.exitCode());
    }
  }
}

package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ReleaseClaim;
import dev.classvault.client.cache.EncryptedCacheFile;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.Download;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A license with its cache and its source of releases. Closing ends all its network activity. */
public final class ReleaseClient implements AutoCloseable {
  private final LicenseFile license;
  private final AppCache cache;
  private final Admission admission;

  public ReleaseClient(
      LicenseFile license,
      LauncherLayout layout,
      Path cacheRoot,
      ServerAdmission.Check check,
      Download.Progress progress) {
    this.license = license;
    this.cache = new AppCache(cacheRoot, license.pin());
    this.admission =
        layout.bundle().toFile().isDirectory()
            ? new BundleAdmission(license, layout, cache, Clock.systemUTC())
            : new ServerAdmission(
                license, cache, Clock.systemUTC(), check, progress, RetryPolicy.FULL);
  }

  /** See {@link Admission#admit}. */
  public Release admit(Consumer<Release> early) {
    return admission.admit(early);
  }

  public static void checkJava(Release release) {
    int needed = release.manifest().minimumJava();
    if (Runtime.version().feature() < needed) {
      throw Failure.setUp(
          "the application needs Java "
              + needed
              + " or later, but this is Java "
              + Runtime.version().feature()
              + ".",
          "Install a newer Java, and set JAVA_HOME to it.");
    }
  }

  /** See {@link Admission#isRemembered}. */
  public boolean isRemembered() {
    return admission.isRemembered();
  }

  /** See {@link Admission#hasAsked}. */
  public boolean hasAsked() {
    return admission.hasAsked();
  }

  public AppCache cache() {
    return cache;
  }

  String licenseId() {
    return license.id();
  }

  Admission admission() {
    return admission;
  }

  /** The order of use that earlier runs on this machine recorded, if any did. */
  public @Nullable UseOrder recordedOrder(Release release) {
    byte[] plain = orderFile(release).read();
    return plain == null ? null : UseOrder.decode(plain);
  }

  public void record(Release release, UseOrder order) {
    orderFile(release).write(order.encode());
  }

  /** Any license for the release can open it. */
  private EncryptedCacheFile orderFile(Release release) {
    File file = new File(ReleaseClaim.folder(cache, release.held().id()), "order");
    return new EncryptedCacheFile(
        cache, file, Kind.USE_ORDER, release.held().manifest().key().derive("recorded order key"));
  }

  @Override
  public void close() {
    admission.close();
  }
}

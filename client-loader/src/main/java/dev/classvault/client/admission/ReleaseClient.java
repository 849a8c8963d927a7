package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.release.ObjectSource;
import dev.classvault.client.release.Release;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.trust.VerifiedRelease;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * The core of the client: it admits a license, opens its release and keeps that supplied. The
 * launcher and the embedding API are fronts on it. Closing it ends all its network activity.
 */
public final class ReleaseClient implements AutoCloseable {
  /**
   * What a client works with.
   *
   * @param retryPolicy for a license check whose cache cannot serve
   */
  public record Context(
      LicenseFile license,
      AppCache cache,
      Transport transport,
      Release.Listener listener,
      Clock clock,
      RetryPolicy retryPolicy) {
    public Context(
        LicenseFile license, AppCache cache, Transport transport, Release.Listener listener) {
      this(license, cache, transport, listener, Clock.systemUTC(), RetryPolicy.FULL);
    }

    /** Seconds since 1970. */
    long now() {
      return clock.instant().getEpochSecond();
    }

    Release open(VerifiedRelease release, ObjectSource source) {
      return Release.open(release, source, cache, listener);
    }
  }

  private final Context context;
  private final Admission admission;

  /**
   * @param folder if it holds the app's bundle, no server is used
   * @param fetching whether the purpose is to fill the cache, so that the server is always asked,
   *     and an outage or a failed write is a failure
   */
  public ReleaseClient(Context context, Path folder, boolean fetching) {
    this.context = context;
    LauncherLayout layout = new LauncherLayout(folder, context.license().pin().app());
    admission =
        layout.bundle().toFile().isDirectory()
            ? new BundleAdmission(context, layout)
            : new ServerAdmission(context, fetching);
  }

  /**
   * Opens the release that the license may run now, or throws the {@link Failure} that says why
   * not.
   *
   * @param early is given the cached release while the server is still being asked, so that work
   *     which runs none of its code can start
   */
  public Release admit(Consumer<Release> early) {
    Release release = admission.admit(early);
    if (release.isComplete()) {
      context.transport().closeIdleConnections();
    }
    return release;
  }

  public CacheMaintenance maintenance(Release release) {
    return new CacheMaintenance(context, admission, release);
  }

  public static void checkJava(ReleaseManifest manifest) {
    int running = Runtime.version().feature();
    int needed = manifest.minimumJava();
    if (running < needed) {
      throw Failure.setUp(
          "the application needs Java " + needed + " or later, but this is Java " + running + ".",
          "Install a newer Java, and set JAVA_HOME to it.");
    }
  }

  @Override
  public void close() {
    admission.close();
    context.transport().close();
  }
}

package dev.classvault.client;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.admission.ServerAdmission;
import dev.classvault.client.release.Release;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.release.Download;
import dev.classvault.client.loader.Delegation;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.jvm.Threads;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The loader that the API hands out. It owns its delivery, and closes it. */
final class EmbeddedLoader extends ProtectedLoader {
  static {
    registerAsParallelCapable();
  }

  /** From about here, warming up the ciphers saves more than it costs. */
  private static final int MANY_BLOCKS = 100;

  private final ReleaseClient delivery;
  private final CacheMaintenance upkeep;
  private final EmbeddedUrls urls;

  private EmbeddedLoader(
      ReleaseClient delivery, Release release, Delegation delegation, EmbeddedUrls urls) {
    super(release, delegation, urls, List.of());
    this.urls = urls;
    this.delivery = delivery;
    this.upkeep = new CacheMaintenance(delivery, release);
  }

  static EmbeddedLoader open(
      Path licenseFile, Path cache, Delegation delegation, Download.Progress progress) {
    LicenseFile license = LicenseFile.read(licenseFile);
    LauncherLayout layout =
        new LauncherLayout(requireNonNull(licenseFile.getParent()), license.pin().app());
    ReleaseClient delivery =
        new ReleaseClient(license, layout, cache, ServerAdmission.Check.AS_LICENSED, progress);
    try {
      Release release = delivery.admit(cached -> {});
      if (!release.manifest().library()) {
        throw Failure.refused(
            "release "
                + release.held().id()
                + " of "
                + license.pin().app()
                + " was not packed for embedding.",
            "Start it with its launcher, or ask the publisher to pack it with --library.");
      }
      ReleaseClient.checkJava(release);
      if (release.objects().size() > MANY_BLOCKS) {
        Threads.start("ciphers", () -> Sealed.warmUp(false));
      }
      release.bringDeclaredProviders();
      EmbeddedLoader loader =
          new EmbeddedLoader(delivery, release, delegation, new EmbeddedUrls(release));
      loader.upkeep.begin(List.of());
      Threads.start("upkeep", loader.upkeep::runUntilSettled);
      return loader;
    } catch (RuntimeException | Error e) {
      delivery.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    super.close();
    urls.close();
    delivery.close();
    upkeep.claim();
    upkeep.sweep();
    upkeep.close();
    release().close();
  }
}

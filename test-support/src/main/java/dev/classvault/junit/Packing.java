package dev.classvault.junit;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.release.Published;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The options of a pack, as {@code classvault pack} has them. */
public final class Packing {
  private final ClassvaultExtension vault;
  private final String app;
  private final List<String> protect = new ArrayList<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private final PackRequest.Builder options = PackRequest.builder();
  private UnaryOperator<LicenseRequest> terms = UnaryOperator.identity();

  Packing(ClassvaultExtension vault, String app) {
    this.vault = vault;
    this.app = app;
  }

  public Packing main(String className) {
    options.mainClass(className);
    return this;
  }

  /** For code that has no main class, and is opened with {@link PackedApp#loader}. */
  public Packing library() {
    options.library(true);
    return this;
  }

  public Packing protect(String... packages) {
    protect.addAll(List.of(packages));
    return this;
  }

  public Packing jvmOptions(String... added) {
    jvmOptions.addAll(List.of(added));
    return this;
  }

  public Packing allowAgents() {
    options.allowAgents(true);
    return this;
  }

  public Packing train(Duration limit, String... arguments) {
    options.training(new PackRequest.Training(List.of(arguments), limit));
    return this;
  }

  /** Changes the license that an app's first pack issues: its expiry, grace or servers, say. */
  public Packing license(UnaryOperator<LicenseRequest> change) {
    terms = change;
    return this;
  }

  /**
   * Publishes a release that the next launch will run. An app's first pack also writes its launcher
   * and license; later ones keep those and the cache.
   */
  public PackedApp pack(Path... inputs) throws IOException {
    Site site = vault.site();
    PackRequest request = options.protect(protect).jvmOptions(jvmOptions).build(List.of(inputs));
    Published published = site.publisher().pack(request, app, Names.DEFAULT_CHANNEL, null);
    PackedApp earlier = site.apps().get(app);
    PackedApp packed;
    if (earlier == null) {
      LauncherLayout launcher = site.publisher().launcher(app, site.newFolder());
      LicenseRequest license = terms.apply(LicenseRequest.of(app, "Test customer", site.url()));
      String id = site.publisher().issue(license, launcher.license()).terms().id();
      packed = new PackedApp(vault, published, launcher, id, site.newFolder());
    } else {
      packed =
          new PackedApp(vault, published, earlier.launcher(), earlier.licenseId(), earlier.cache());
    }
    site.apps().put(app, packed);
    return packed;
  }
}

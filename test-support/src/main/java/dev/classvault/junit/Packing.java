package dev.classvault.junit;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.launcher.Launchers;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.release.PublishResult;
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
  private final List<String> uncheckedJvmOptions = new ArrayList<>();
  private final List<String> classPath = new ArrayList<>();
  private final List<String> entries = new ArrayList<>();
  private final List<String> publicJars = new ArrayList<>();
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

  /** Makes the inputs a module path, with this main module: {@code NAME} or {@code NAME/CLASS}. */
  public Packing module(String name) {
    options.module(name);
    return this;
  }

  /** Adds a program, which {@link PackedApp#script(String)} starts. */
  public Packing entry(String name, String className) {
    entries.add(name + "=" + className);
    return this;
  }

  /** The customer's jars and folders, relative to the launcher's folder. */
  public Packing classPath(String... paths) {
    classPath.addAll(List.of(paths));
    return this;
  }

  /** Libraries to leave public, each by an input's path or a jar's file name. */
  public Packing publicJars(String... jars) {
    publicJars.addAll(List.of(jars));
    return this;
  }

  /** Lets {@link PackedApp#loader} open the release, which then needs no main class. */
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

  /** Options that the test's own JVM need not recognise. */
  public Packing uncheckedJvmOptions(String... added) {
    uncheckedJvmOptions.addAll(List.of(added));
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

  /**
   * Customises the license that an app's first pack issues, such as its expiry, offline period or
   * servers.
   */
  public Packing license(UnaryOperator<LicenseRequest> change) {
    terms = change;
    return this;
  }

  /**
   * Publishes a release that the next launch will run. An app's first pack also writes its launcher
   * and license; later ones keep those and the cache.
   */
  public PackedApp pack(Path... inputs) throws IOException {
    TestPublisher testPublisher = vault.testPublisher();
    PackRequest request =
        options
            .protect(protect)
            .publicJars(publicJars)
            .classPath(classPath)
            .entries(entries, app)
            .jvmOptions(jvmOptions)
            .uncheckedJvmOptions(uncheckedJvmOptions)
            .build(List.of(inputs));
    PublishResult published =
        testPublisher.publisher().pack(request, app, Names.DEFAULT_CHANNEL, null);
    PackedApp earlier = testPublisher.apps().get(app);
    PackedApp packed;
    if (earlier == null) {
      LauncherLayout launcher = testPublisher.publisher().launcher(app, testPublisher.newFolder());
      LicenseRequest license =
          terms.apply(LicenseRequest.of(app, "Test customer", testPublisher.url()));
      String id = testPublisher.publisher().issue(license, launcher.license()).terms().id();
      packed = new PackedApp(vault, published, launcher, id, testPublisher.newFolder());
    } else {
      if (!entries.isEmpty()) {
        Launchers.addEntries(earlier.launcher(), entries);
      }
      packed =
          new PackedApp(vault, published, earlier.launcher(), earlier.licenseId(), earlier.cache());
    }
    testPublisher.apps().put(app, packed);
    return packed;
  }
}

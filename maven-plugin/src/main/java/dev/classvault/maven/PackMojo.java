package dev.classvault.maven;

import dev.classvault.common.failure.Text;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.pack.PackResult;
import dev.classvault.tool.release.PublishResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Packs the project with its run-time dependencies, and publishes it. Customers get the release at
 * their next launch, which is why the goal binds to the deploy phase.
 */
@Mojo(
    name = "pack",
    defaultPhase = LifecyclePhase.DEPLOY,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class PackMojo extends PublisherMojo {
  /** A label for the release. */
  @Parameter(property = "classvault.version", defaultValue = "${project.version}")
  private String version;

  /** The channel to publish to. Default: snapshot for a SNAPSHOT version, otherwise stable. */
  @Parameter(property = "classvault.channel")
  private @Nullable String channel;

  /** The main class. Default: that of the jar's manifest. */
  @Parameter(property = "classvault.mainClass")
  private @Nullable String mainClass;

  /**
   * NAME or NAME/CLASS of the main module. The jar and its dependencies are then the module path.
   */
  @Parameter(property = "classvault.module")
  private @Nullable String module;

  /** The customer's jars and folders, relative to the launcher's folder. */
  @Parameter private List<String> classPath = List.of();

  /** Lets the embedding API open the release, which then needs no main class. */
  @Parameter private boolean library;

  /** Packs the attached jar with this classifier in place of the main one. */
  @Parameter private @Nullable String classifier;

  /**
   * Whether the jar already contains its dependencies, as a shaded jar does. Spring Boot jars are
   * detected.
   */
  @Parameter private boolean selfContained;

  /**
   * Leaves third-party libraries public. The reactor's modules and the project's group stay
   * protected.
   */
  @Parameter(property = "classvault.publicLibraries")
  private boolean publicLibraries;

  /** Like publicLibraries, but also protects the libraries that contain these packages. */
  @Parameter private List<String> protect = List.of();

  /** Libraries to leave public, each by its file name or as groupId:artifactId. */
  @Parameter private List<String> publicJars = List.of();

  /** Options for the application's JVM. */
  @Parameter private List<String> jvmOptions = List.of();

  /** JVM options for another Java version or platform, which this JVM need not recognise. */
  @Parameter private List<String> uncheckedJvmOptions = List.of();

  /** Allows agents and debuggers in the application's JVM. */
  @Parameter private boolean allowAgents;

  /** Runs the application once to record its class order, so that launches can preload classes. */
  @Parameter(property = "classvault.train")
  private boolean train;

  /** The arguments of the training run. */
  @Parameter private List<String> trainArguments = List.of();

  /** Ends the training run after this many seconds. */
  @Parameter private long trainSeconds = PackRequest.Training.DEFAULT_LIMIT.toSeconds();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Override
  void run(Publisher publisher) throws IOException {
    ProjectJars jars = new ProjectJars(project, classifier);
    PackRequest request =
        PackRequest.builder()
            .mainClass(mainClass)
            .module(module)
            .entries(given(entries), app)
            .classPath(given(classPath))
            .protect(given(protect))
            .publicJars(given(publicJars).stream().map(jars::fileName).toList())
            .jvmOptions(given(jvmOptions))
            .uncheckedJvmOptions(given(uncheckedJvmOptions))
            .allowAgents(allowAgents)
            .training(
                train
                    ? new PackRequest.Training(
                        given(trainArguments), Duration.ofSeconds(trainSeconds))
                    : null)
            .library(library)
            .ownJars(
                publicLibraries || !given(protect).isEmpty()
                    ? jars.own(session.getAllProjects())
                    : List.of())
            .build(jars.inputs(selfContained, module != null));
    PublishResult published = publisher.pack(request, app, chosenChannel(), version);
    PackResult result = published.result();
    result.warnings().forEach(getLog()::warn);
    if (published.unchanged()) {
      getLog()
          .info(
              "Release %s of %s was published from this input already; nothing changed."
                  .formatted(published.release().id(), app));
      return;
    }
    for (PackResult.Row row : result.rows()) {
      getLog().info((row.isPublic() ? "public     " : "protected  ") + Text.printable(row.name()));
    }
    getLog()
        .info(
            "Published release %s of %s on %s: %d classes, %d bytes stored, %d of them new."
                .formatted(
                    published.release().id(),
                    app,
                    published.channel(),
                    result.classes(),
                    result.bytesStored(),
                    result.bytesNew()));
    result.formatNote().ifPresent(getLog()::info);
  }

  /** A snapshot must not reach every customer by default. */
  private String chosenChannel() {
    if (channel != null) {
      return channel;
    }
    return Names.defaultChannel(
        project.getArtifact().isSnapshot() ? project.getArtifact().getBaseVersion() : version);
  }
}

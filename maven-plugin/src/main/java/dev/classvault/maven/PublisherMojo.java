package dev.classvault.maven;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works with the publisher's keys. No parameter is a secret. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class PublisherMojo extends AbstractMojo {
  /** The app's name. */
  @Parameter(property = "classvault.app", defaultValue = "${project.artifactId}")
  String app;

  /**
   * The store: a folder or s3://bucket/prefix. Default: CLASSVAULT_STORE, or store/ in
   * CLASSVAULT_HOME.
   */
  @Parameter(property = "classvault.store")
  private @Nullable String store;

  /** Additional programs in the release, each as NAME=CLASS. */
  @Parameter List<String> entries = List.of();

  /** Skips the goal. */
  @Parameter(property = "classvault.skip")
  private boolean skip;

  @Parameter(defaultValue = "${project.packaging}", readonly = true)
  private String packaging;

  abstract void run(Publisher publisher) throws IOException;

  /**
   * Removes the nulls that Maven injects for empty elements, such as one with an empty property.
   */
  static List<String> given(List<String> elements) {
    return elements.stream().filter(Objects::nonNull).toList();
  }

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || packaging.equals("pom")) {
      getLog().info(skip ? "Skipped." : "Skipped, since a pom is no application.");
      return;
    }
    PublisherSettings settings =
        PublisherSettings.fromEnvironment()
            .withListener(message -> getLog().warn(Text.printable(message)));
    try (Publisher publisher =
        new Publisher(store == null ? settings : settings.withStore(store))) {
      run(publisher);
    } catch (Failure e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException | UncheckedIOException e) {
      throw new MojoExecutionException(e.toString(), e);
    }
  }
}

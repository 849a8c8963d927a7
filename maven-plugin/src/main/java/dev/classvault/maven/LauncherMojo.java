package dev.classvault.maven;

import dev.classvault.tool.Publisher;
import java.io.File;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes the start scripts and the launcher jar. It needs no store and no passphrase. */
@Mojo(name = "launcher", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class LauncherMojo extends PublisherMojo {
  /** The folder to write to. */
  @Parameter(property = "classvault.out", defaultValue = "${project.build.directory}/launcher")
  private File out;

  @Override
  void run(Publisher publisher) throws IOException {
    getLog().info("Wrote the launcher " + publisher.launcher(app, out.toPath()).script());
  }
}

package dev.classvault.maven;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.launcher.Launchers;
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
    LauncherLayout launcher = publisher.launcher(app, out.toPath());
    // This goal runs before pack, so the store does not know of a new entry yet.
    Launchers.addEntries(launcher, given(entries));
    getLog().info("Wrote the launcher " + launcher.script());
    if (launcher.entries() == null) {
      getLog()
          .info(
              "No release could be read from the store, so only this goal's entries have scripts.");
    }
  }
}

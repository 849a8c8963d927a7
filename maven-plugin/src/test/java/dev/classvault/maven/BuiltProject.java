package dev.classvault.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.license.LicenseRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Queries about a test project's release, for the verification scripts in src/it. */
public record BuiltProject(File folder, String app) {
  private static Publisher publisher(File project) {
    return new Publisher(PublisherSettings.at(project.toPath().resolveSibling("home")));
  }

  /** Makes the keys that the test projects share. */
  public static void makeKeys(File project) throws IOException {
    try (Publisher publisher = publisher(project)) {
      if (Files.notExists(publisher.settings().keys())) {
        publisher.init(List.of(), false);
      }
    }
  }

  /** The names of the newest release's public or protected roots, in class-path order. */
  public List<String> roots(boolean isPublic) throws IOException {
    try (Publisher publisher = publisher(folder)) {
      return publisher.inspect(app, null).manifest().roots().stream()
          .filter(root -> isPublic == (root.publicHash() != null))
          .map(Root::name)
          .toList();
    }
  }

  /** The channels that name the newest release. */
  public List<String> channels() throws IOException {
    try (Publisher publisher = publisher(folder)) {
      return publisher.inspect(app, null).listed().channels();
    }
  }

  /** Puts a bundle's license and release beside the launcher that the build wrote, and runs it. */
  public String run(String launcherFolder, List<String> arguments)
      throws IOException, InterruptedException {
    LauncherLayout launcher = new LauncherLayout(folder.toPath().resolve(launcherFolder), app);
    try (Publisher publisher = publisher(folder)) {
      publisher.issue(
          LicenseRequest.of(app, "Example Ltd", "https://localhost").onChannel(channels().get(0)),
          launcher.license());
      LauncherLayout bundle =
          publisher.bundle(launcher.license(), folder.toPath().resolve("bundle-" + app)).layout();
      Files.move(bundle.bundle(), launcher.bundle());
    }
    Path output = folder.toPath().resolve(app + ".out");
    ProcessBuilder command =
        new ProcessBuilder(launcher.script().toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    command.command().addAll(arguments);
    command.environment().put("CLASSVAULT_CACHE", folder.toPath().resolve("cache").toString());
    command.environment().put("CLASSVAULT_BACKGROUND", "off");
    Process process = command.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("exits in time").isTrue();
      assertThat(process.exitValue()).as(Files.readString(output)).isZero();
      return Files.readString(output);
    } finally {
      process.destroyForcibly();
    }
  }
}

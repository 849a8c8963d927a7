package dev.classvault.maven;

import dev.classvault.common.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The jar that a project built, and those of its run-time dependencies. */
final class ProjectJars {
  private final MavenProject project;
  private final Path jar;
  private final List<Artifact> dependencies;

  ProjectJars(MavenProject project, @Nullable String classifier) {
    this.project = project;
    jar =
        Stream.concat(Stream.of(project.getArtifact()), project.getAttachedArtifacts().stream())
            .filter(artifact -> Objects.equals(artifact.getClassifier(), classifier))
            .map(Artifact::getFile)
            .filter(file -> file != null && file.isFile())
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.usage(
                        "this build has made no jar of "
                            + project.getArtifactId()
                            + (classifier == null
                                ? "."
                                : " with the classifier " + classifier + "."),
                        "Build it in the same run, as in `mvn package classvault:pack`."))
            .toPath();
    dependencies =
        project.getArtifacts().stream()
            .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
            .toList();
  }

  /** The file name of the dependency with this groupId:artifactId, or else the text itself. */
  String fileName(String text) {
    return dependencies.stream()
        .filter(artifact -> text.equals(artifact.getGroupId() + ":" + artifact.getArtifactId()))
        .map(artifact -> artifact.getFile().getName())
        .findFirst()
        .orElse(text);
  }

  /**
   * The project's jar, then the dependencies that it neither contains nor lists in its Class-Path.
   * A module path ignores the Class-Path.
   */
  List<Path> inputs(boolean selfContained, boolean modulePath) throws IOException {
    List<Path> inputs = new ArrayList<>(List.of(jar));
    Attributes attributes;
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      attributes =
          Objects.requireNonNullElseGet(file.getManifest(), Manifest::new).getMainAttributes();
    }
    if (selfContained || attributes.getValue("Start-Class") != null) {
      return inputs;
    }
    Set<String> reached =
        Stream.of(Objects.toString(attributes.getValue("Class-Path"), "").split(" ", -1))
            .map(link -> new File(jar.toFile().getParentFile(), link))
            .filter(File::isFile)
            .map(File::getName)
            .collect(Collectors.toSet());
    dependencies.stream()
        .map(Artifact::getFile)
        .filter(file -> modulePath || !reached.contains(file.getName()))
        .forEach(file -> inputs.add(file.toPath()));
    return inputs;
  }

  /**
   * The jars of the reactor's modules and of the project's group. The latter are included so that
   * building one module protects the same jars as building all.
   */
  List<Path> own(List<MavenProject> reactor) {
    Set<String> modules =
        reactor.stream()
            .map(module -> module.getGroupId() + ":" + module.getArtifactId())
            .collect(Collectors.toSet());
    List<Path> own = new ArrayList<>(List.of(jar));
    for (Artifact artifact : dependencies) {
      if (modules.contains(artifact.getGroupId() + ":" + artifact.getArtifactId())
          || (artifact.getGroupId() + ".").startsWith(project.getGroupId() + ".")) {
        own.add(artifact.getFile().toPath());
      }
    }
    return own;
  }
}

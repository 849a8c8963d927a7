package dev.classvault.tool.pack;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to pack.
 *
 * @param inputs jars and folders, in class-path order
 * @param mainClass null to take it from the first input's manifest
 * @param protect the packages to protect, with their subpackages; empty to protect everything
 * @param library whether the embedding API may open the release, which then needs no main class
 * @param ownJars jars to protect regardless of their packages, also as nested copies in a Spring
 *     Boot jar. As with {@code protect}, naming any makes the other libraries public.
 * @param classPath the customer's jars and folders, relative to the launcher's folder
 * @param entries additional main classes, by the name of their start script
 * @param module {@code NAME} or {@code NAME/CLASS} of the main module, if the inputs are a module
 *     path
 * @param publicJars libraries to leave public, each by an input's path or a root's file name
 * @param uncheckedJvmOptions options for another Java version or platform, which this JVM need not
 *     recognise
 */
public record PackRequest(
    List<Path> inputs,
    @Nullable String mainClass,
    List<String> protect,
    List<String> jvmOptions,
    boolean allowAgents,
    @Nullable Training training,
    Progress progress,
    boolean library,
    List<Path> ownJars,
    List<String> classPath,
    Map<String, String> entries,
    @Nullable String module,
    List<String> publicJars,
    List<String> uncheckedJvmOptions) {

  /**
   * A training run with these arguments, which is stopped after {@code limit} if it has not exited.
   */
  public record Training(List<String> arguments, Duration limit) {
    public static final Duration DEFAULT_LIMIT = Duration.ofSeconds(30);
  }

  /** Receives the number of plaintext bytes packed so far. Calls are never concurrent. */
  public interface Progress {
    Progress NONE = (done, total) -> {};

    void report(long done, long total);
  }

  public PackRequest {
    inputs = List.copyOf(inputs);
    protect = List.copyOf(protect);
    ownJars = List.copyOf(ownJars);
    jvmOptions = List.copyOf(jvmOptions);
    classPath = List.copyOf(classPath);
    entries = Map.copyOf(entries);
    publicJars = List.copyOf(publicJars);
    uncheckedJvmOptions = List.copyOf(uncheckedJvmOptions);
  }

  /** Returns a builder whose default is to protect everything, with no other option. */
  public static Builder builder() {
    return new Builder();
  }

  /** Each method sets the component of the same name. */
  public static final class Builder {
    private @Nullable String mainClass;
    private List<String> protect = List.of();
    private List<String> jvmOptions = List.of();
    private boolean allowAgents;
    private @Nullable Training training;
    private Progress progress = Progress.NONE;
    private boolean library;
    private List<Path> ownJars = List.of();
    private List<String> classPath = List.of();
    private Map<String, String> entries = Map.of();
    private @Nullable String module;
    private List<String> publicJars = List.of();
    private List<String> uncheckedJvmOptions = List.of();

    private Builder() {}

    public Builder mainClass(@Nullable String value) {
      mainClass = value;
      return this;
    }

    public Builder protect(List<String> value) {
      protect = value;
      return this;
    }

    public Builder jvmOptions(List<String> value) {
      jvmOptions = value;
      return this;
    }

    public Builder allowAgents(boolean value) {
      allowAgents = value;
      return this;
    }

    public Builder training(@Nullable Training value) {
      training = value;
      return this;
    }

    public Builder progress(Progress value) {
      progress = value;
      return this;
    }

    public Builder library(boolean value) {
      library = value;
      return this;
    }

    public Builder ownJars(List<Path> value) {
      ownJars = value;
      return this;
    }

    public Builder classPath(List<String> value) {
      classPath = value;
      return this;
    }

    /**
     * Takes each entry as {@code NAME=CLASS}. The names must not clash with the files of this app's
     * launcher.
     */
    public Builder entries(List<String> typed, String app) {
      entries = ProgramNames.parse(typed, app);
      return this;
    }

    public Builder module(@Nullable String value) {
      module = value;
      return this;
    }

    public Builder publicJars(List<String> value) {
      publicJars = value;
      return this;
    }

    public Builder uncheckedJvmOptions(List<String> value) {
      uncheckedJvmOptions = value;
      return this;
    }

    public PackRequest build(List<Path> inputs) {
      return new PackRequest(
          inputs,
          mainClass,
          protect,
          jvmOptions,
          allowAgents,
          training,
          progress,
          library,
          ownJars,
          classPath,
          entries,
          module,
          publicJars,
          uncheckedJvmOptions);
    }
  }
}

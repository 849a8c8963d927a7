package dev.classvault.tool.pack;

import dev.classvault.proto.failure.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to pack.
 *
 * @param inputs jars and folders, in class-path order
 * @param mainClass null to take it from the first input's manifest
 * @param protect packages, each with those below it; empty to protect everything
 * @param library whether the release is only for the embedding API, and has no main class
 * @param ownJars jars to protect whatever their packages, also where a Spring Boot jar holds copies
 *     of them; like {@code protect}, naming any leaves other libraries public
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
    List<Path> ownJars) {

  /** A run with these arguments, which is ended after {@code limit} if it has not exited. */
  public record Training(List<String> arguments, Duration limit) {
    public static final Duration DEFAULT_LIMIT = Duration.ofSeconds(30);
  }

  /** Hears how many plain bytes are packed, from one thread at a time. */
  public interface Progress {
    Progress NONE = (done, total) -> {};

    void report(long done, long total);
  }

  public PackRequest {
    inputs = List.copyOf(inputs);
    protect = List.copyOf(protect);
    ownJars = List.copyOf(ownJars);
    jvmOptions = List.copyOf(jvmOptions);
    if (library && (mainClass != null || training != null || !jvmOptions.isEmpty())) {
      throw Failure.usage(
          "a library is never launched, so it takes no main class, training or JVM option.",
          "Leave those out, or leave out --library.");
    }
  }

  /** Starts from a program that is protected whole, with no options. */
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
          ownJars);
    }
  }
}

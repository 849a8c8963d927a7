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

  /** For a program. */
  public PackRequest(
      List<Path> inputs,
      @Nullable String mainClass,
      List<String> protect,
      List<String> jvmOptions,
      boolean allowAgents,
      @Nullable Training training,
      Progress progress) {
    this(inputs, mainClass, protect, jvmOptions, allowAgents, training, progress, false, List.of());
  }

  /** Protects everything, with no options. */
  public static PackRequest of(List<Path> inputs) {
    return new PackRequest(inputs, null, List.of(), List.of(), false, null, Progress.NONE);
  }
}

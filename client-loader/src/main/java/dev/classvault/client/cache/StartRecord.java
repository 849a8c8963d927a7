package dev.classvault.client.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.RunningJvm;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options with which the next launch can start its JVM at once. The file has lines for the
 * Java, the launcher's jar and each option, then "--", then all that again: a shell can compare the
 * two halves without starting a process, and a damaged option would stop the JVM from starting.
 */
public record StartRecord(AppCache cache, File launcherJar) {
  private static final String MIDDLE = "--\n";
  private static final int LIMIT = 1 << 20;

  private File file() {
    return cache.file("start");
  }

  private String head() {
    return RunningJvm.java() + "\n" + launcherJar + "\n";
  }

  /** Null unless there is an intact record for this Java and this launcher. */
  public @Nullable List<String> read() {
    byte[] bytes = AppCache.read(file(), LIMIT);
    String text = bytes == null ? "" : new String(bytes, UTF_8);
    String half = text.substring(0, Math.max(0, (text.length() - MIDDLE.length()) / 2));
    if (!text.equals(half + MIDDLE + half) || !half.startsWith(head())) {
      return null;
    }
    return List.of(half.substring(head().length()).split("\n", 0));
  }

  /** The start script and the supervisor drop a record with which a JVM fails to start. */
  public void write(List<String> options) {
    if (!options.equals(read())) {
      String half = head() + String.join("\n", options) + "\n";
      cache.write(file(), (half + MIDDLE + half).getBytes(UTF_8));
    }
  }

  /** Has the next launch start from the options of a first one. */
  public void delete() {
    file().delete();
  }
}

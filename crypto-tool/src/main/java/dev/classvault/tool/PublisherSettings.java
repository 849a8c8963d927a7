package dev.classvault.tool;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.tls.TlsFolder;
import dev.classvault.tool.work.JobListener;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The locations and services that a {@link Publisher} uses.
 *
 * @param home the folder of keys/ and tls/; null if the user has no home folder, which a server may
 *     not need
 * @param store a folder or {@code s3://bucket/prefix}; null if it would default to a missing home
 * @param passphrase called at most once, and only if a required key is encrypted
 */
public record PublisherSettings(
    @Nullable Path home,
    @Nullable String store,
    Supplier<String> passphrase,
    Clock clock,
    JobListener listener) {
  public static final String PASSPHRASE_VARIABLE = "CLASSVAULT_PASSPHRASE";

  /** Settings with the store in {@code home}, and the passphrase from the environment. */
  public static PublisherSettings at(Path home) {
    Path folder = home.toAbsolutePath();
    return new PublisherSettings(
        folder,
        folder.resolve("store").toString(),
        PublisherSettings::passphraseFromEnvironment,
        Clock.systemUTC(),
        JobListener.SILENT);
  }

  /** Settings from CLASSVAULT_HOME and CLASSVAULT_STORE. */
  public static PublisherSettings fromEnvironment() {
    // user.home is "?" for a user with no passwd entry.
    String userHome = variable("HOME").orElse(System.getProperty("user.home", ""));
    PublisherSettings settings =
        variable("CLASSVAULT_HOME")
            .map(folder -> at(Path.of(checkPath("CLASSVAULT_HOME", folder))))
            .orElseGet(
                () ->
                    new File(userHome).isAbsolute()
                        ? at(Path.of(userHome, ".classvault"))
                        : withoutHome());
    return variable("CLASSVAULT_STORE").map(settings::withStore).orElse(settings);
  }

  private static PublisherSettings withoutHome() {
    return new PublisherSettings(
        null,
        null,
        PublisherSettings::passphraseFromEnvironment,
        Clock.systemUTC(),
        JobListener.SILENT);
  }

  /** Rejects {@code -} and an unexpanded {@code ~}, which would create a folder of that name. */
  private static String checkPath(String what, String path) {
    if (path.matches("-|~([/\\\\].*)?")) {
      throw Failure.usage(
          what
              + " is given as "
              + path
              + ", which would be a folder called "
              + path.charAt(0)
              + " here.",
          "Give the folder's full path.");
    }
    return path;
  }

  @Override
  public Path home() {
    return requireHome(home);
  }

  @Override
  public String store() {
    return requireHome(store);
  }

  private static <T> T requireHome(@Nullable T place) {
    if (place == null) {
      throw Failure.setUp(
          "this user has no home folder to keep keys and a store in.",
          "Set CLASSVAULT_HOME to a folder that lasts.");
    }
    return place;
  }

  /** An environment variable, unless it is unset or empty. */
  public static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }

  private static String passphraseFromEnvironment() {
    return variable(PASSPHRASE_VARIABLE).orElseThrow(() -> noPassphrase(PASSPHRASE_VARIABLE));
  }

  public static Failure noPassphrase(String variable) {
    return Failure.setUp(
        "a passphrase is needed, and there is no terminal to ask for it.",
        "Put it in " + variable + ".");
  }

  public TlsFolder tls() {
    return new TlsFolder(home().resolve("tls"));
  }

  public Path keys() {
    return home().resolve("keys");
  }

  public PublisherSettings withStore(String location) {
    return new PublisherSettings(
        home, checkPath("the store", location), passphrase, clock, listener);
  }

  public PublisherSettings withPassphrase(Supplier<String> source) {
    return new PublisherSettings(home, store, source, clock, listener);
  }

  public PublisherSettings withListener(JobListener newListener) {
    return new PublisherSettings(home, store, passphrase, clock, newListener);
  }
}

package dev.classvault.tool;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.tls.TlsFolder;
import dev.classvault.tool.work.Listener;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where a publisher's things are.
 *
 * @param home holds keys/ and tls/
 * @param store a folder, or {@code s3://bucket/prefix}
 * @param passphrase asked at most once, and only if a key that is needed is sealed
 */
public record Settings(
    Path home, String store, Supplier<String> passphrase, Clock clock, Listener listener) {
  public static final String PASSPHRASE_VARIABLE = "CLASSVAULT_PASSPHRASE";

  /** With the store in {@code home}, and the passphrase from the environment. */
  public static Settings at(Path home) {
    Path folder = home.toAbsolutePath();
    return new Settings(
        folder,
        folder.resolve("store").toString(),
        Settings::passphraseFromEnvironment,
        Clock.systemUTC(),
        Listener.SILENT);
  }

  /** As CLASSVAULT_HOME and CLASSVAULT_STORE say. */
  public static Settings fromEnvironment() {
    Path home =
        variable("CLASSVAULT_HOME")
            .map(Path::of)
            .orElseGet(
                () ->
                    Path.of(
                        variable("HOME").orElse(System.getProperty("user.home")), ".classvault"));
    return variable("CLASSVAULT_STORE").map(at(home)::withStore).orElse(at(home));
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
    return new TlsFolder(home.resolve("tls"));
  }

  public Path keys() {
    return home.resolve("keys");
  }

  public Settings withStore(String location) {
    return new Settings(home, location, passphrase, clock, listener);
  }

  public Settings withPassphrase(Supplier<String> source) {
    return new Settings(home, store, source, clock, listener);
  }

  public Settings withListener(Listener hearer) {
    return new Settings(home, store, passphrase, clock, hearer);
  }
}

package dev.classvault.client.admission;

import dev.classvault.client.release.Release;
import java.util.Set;
import java.util.function.Consumer;

/** Decides whether a license may run now, and opens the release that it gets. */
public interface Admission extends AutoCloseable {
  /**
   * Opens the release, or throws the {@code Failure} that says why not.
   *
   * @param early is shown the cached release while the server is still being asked, so that work
   *     which runs none of its code can start
   */
  Release admit(Consumer<Release> early);

  /** The ids of the releases that this license needs in the cache, given the one that runs. */
  Set<String> needed(Release running);

  /** Whether the cache holds what was decided, so that a second JVM can go by it. */
  boolean isRemembered();

  /** Whether a server was asked, which fixes this JVM's settings for TLS and for host names. */
  boolean hasAsked();

  /** Lets go of idle connections. */
  void rest();

  @Override
  void close();
}

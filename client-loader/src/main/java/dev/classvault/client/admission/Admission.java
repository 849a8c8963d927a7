package dev.classvault.client.admission;

import dev.classvault.client.release.Release;
import java.util.Set;
import java.util.function.Consumer;

/** Decides whether a license may run now, and opens the release that it gets. */
interface Admission extends AutoCloseable {
  /** See {@link ReleaseClient#admit}. */
  Release admit(Consumer<Release> early);

  /** The ids of the releases that this license needs in the cache, given the one that runs. */
  default Set<String> needed(Release running) {
    return Set.of(running.id());
  }

  @Override
  default void close() {}
}

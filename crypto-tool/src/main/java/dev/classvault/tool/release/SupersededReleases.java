package dev.classvault.tool.release;

import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Records when each release was superseded on a channel, which is the last time that a launch could
 * have started it. Each event is an empty object named {@code left/ID.SECONDS}, so one listing
 * reads them all.
 */
final class SupersededReleases {
  private static final Pattern NAME = Pattern.compile("(\\w+)\\.(\\d{1,12})");

  private final VerifiedStore store;
  private final String folder;

  SupersededReleases(VerifiedStore store, String app) {
    this.store = store;
    this.folder = StoreLayout.departures(app);
  }

  void record(String releaseId) throws IOException {
    long second = store.clock().instant().getEpochSecond();
    store.unverified().putIfAbsent(folder + releaseId + "." + second, new byte[0]);
  }

  /** The ids of the releases that were superseded after this time. */
  Set<String> after(Instant time) throws IOException {
    Set<String> ids = new HashSet<>();
    for (String name : store.names(folder)) {
      Matcher parts = NAME.matcher(name);
      if (parts.matches() && Instant.ofEpochSecond(Long.parseLong(parts.group(2))).isAfter(time)) {
        ids.add(parts.group(1));
      }
    }
    return ids;
  }

  void retain(Set<String> releaseIds) throws IOException {
    for (String name : store.names(folder)) {
      Matcher parts = NAME.matcher(name);
      if (parts.matches() && !releaseIds.contains(parts.group(1))) {
        store.unverified().delete(folder + name);
      }
    }
  }
}

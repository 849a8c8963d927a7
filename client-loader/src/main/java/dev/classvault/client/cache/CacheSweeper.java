package dev.classvault.client.cache;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.wire.Limits;
import java.io.File;
import java.nio.file.Files;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Bounds the cache: deletes the releases that no license needs and no program runs. */
public final class CacheSweeper {
  public static final String JARS = "jars";

  /** Younger files that no release lists may belong to one that is just being opened. */
  private static final long ORPHAN_MILLIS = TimeUnit.HOURS.toMillis(1);

  /** A license that has not been used for this long has probably been replaced. */
  private static final long PIN_MILLIS = TimeUnit.DAYS.toMillis(365);

  private final AppCache cache;
  private final long now;

  public CacheSweeper(AppCache cache, Clock clock) {
    this.cache = cache;
    this.now = clock.millis();
  }

  /** Unpins all but the given releases for this license, then deletes what nothing claims. */
  public void sweep(String licenseId, Set<String> needed) {
    for (String folder : List.of("", "cds", ObjectFolder.NAME)) {
      deleteAbandonedFiles(cache.file(folder));
    }
    AppCache.list(cache.file(JARS)).forEach(this::deleteAbandonedFiles);
    List<File> kept = new ArrayList<>();
    List<File> unclaimed = new ArrayList<>();
    for (File release : AppCache.list(cache.file(ReleaseClaim.RELEASES))) {
      deleteAbandonedFiles(release);
      if (!needed.contains(release.getName())) {
        new File(release, ReleaseClaim.PIN + licenseId).delete();
      }
      (isClaimed(release) || needed.contains(release.getName()) ? kept : unclaimed).add(release);
    }
    if (unclaimed.isEmpty()) {
      return;
    }
    Set<String> keep = listed(kept);
    Set<String> drop = listed(unclaimed);
    for (String folder : List.of(ObjectFolder.NAME, JARS)) {
      for (File file : AppCache.list(cache.file(folder))) {
        if (!keep.contains(file.getName())
            && (drop.contains(file.getName()) || isOlder(file, ORPHAN_MILLIS))) {
          deleteTree(file);
        }
      }
    }
    unclaimed.forEach(CacheSweeper::deleteTree);
  }

  /** Deletes the temporary files of processes that were killed. */
  private void deleteAbandonedFiles(File folder) {
    for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
      if (name.startsWith(AppCache.TEMPORARY) && isOlder(new File(folder, name), ORPHAN_MILLIS)) {
        new File(folder, name).delete();
      }
    }
  }

  private boolean isClaimed(File release) {
    boolean claimed = false;
    for (File file : AppCache.list(release)) {
      String name = file.getName();
      if (name.startsWith(ReleaseClaim.LEASE)) {
        claimed |= name.startsWith(ReleaseClaim.LEASE + AppCache.PROCESS) || isLocked(file);
      } else if (name.startsWith(ReleaseClaim.PIN)) {
        claimed |= !hasLapsed(file, name.substring(ReleaseClaim.PIN.length()));
      } else {
        claimed |= name.startsWith(AppCache.TEMPORARY);
      }
    }
    return claimed;
  }

  /** Whether the license has been unused for a year, by its pin or by its state file. */
  private boolean hasLapsed(File pin, String licenseId) {
    long used =
        Math.max(
            cache.stateFile(licenseId, false).lastModified(),
            cache.stateFile(licenseId, true).lastModified());
    return isOlder(pin, PIN_MILLIS) || (used > 0 && now - used > PIN_MILLIS);
  }

  /** Never asked of this process's own leases: closing a file drops all its locks on it. */
  private static boolean isLocked(File lease) {
    try (ProcessLock lock = ProcessLock.acquire(lease, 0)) {
      return lock == null || !lease.delete();
    }
  }

  private boolean isOlder(File file, long millis) {
    return now - file.lastModified() > millis;
  }

  private static Set<String> listed(List<File> releases) {
    Set<String> names = new HashSet<>();
    for (File release : releases) {
      byte[] list = AppCache.read(new File(release, ReleaseClaim.LIST), Limits.SEALED_BYTES);
      for (int at = 0; list != null && at + Hash.LENGTH <= list.length; at += Hash.LENGTH) {
        names.add(HexFormat.of().formatHex(list, at, at + Hash.LENGTH));
      }
    }
    return names;
  }

  private static void deleteTree(File file) {
    if (!Files.isSymbolicLink(file.toPath())) {
      AppCache.list(file).forEach(CacheSweeper::deleteTree);
    }
    file.delete();
  }
}

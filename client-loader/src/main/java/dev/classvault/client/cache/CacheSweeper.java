package dev.classvault.client.cache;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.wire.Limits;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Bounds the cache: deletes the releases that no license needs and no program runs. */
public final class CacheSweeper {
  public static final String JARS = "jars";

  /** Younger files that no release lists may belong to one that is just being opened. */
  private static final long ORPHAN_MILLIS = TimeUnit.HOURS.toMillis(1);

  private CacheSweeper() {}

  /** Unpins all but the given releases for this license, then deletes what nothing claims. */
  public static void sweep(AppCache cache, String licenseId, Set<String> needed) {
    List<File> kept = new ArrayList<>();
    List<File> unclaimed = new ArrayList<>();
    for (File release : AppCache.list(cache.file(ReleaseClaim.RELEASES))) {
      if (!needed.contains(release.getName())) {
        new File(release, ReleaseClaim.PIN + licenseId).delete();
      }
      (isClaimed(release) || needed.contains(release.getName()) ? kept : unclaimed).add(release);
    }
    if (unclaimed.isEmpty()) {
      return;
    }
    for (File file : AppCache.list(cache.file(""))) {
      if (file.getName().startsWith(AppCache.TEMPORARY) && isOld(file)) {
        file.delete();
      }
    }
    Set<String> keep = listed(kept);
    Set<String> drop = listed(unclaimed);
    for (String folder : List.of(ObjectFolder.NAME, JARS)) {
      for (File file : AppCache.list(cache.file(folder))) {
        if (!keep.contains(file.getName()) && (drop.contains(file.getName()) || isOld(file))) {
          deleteTree(file);
        }
      }
    }
    for (File release : unclaimed) {
      deleteTree(release);
    }
  }

  private static boolean isClaimed(File release) {
    boolean claimed = false;
    for (File file : AppCache.list(release)) {
      String name = file.getName();
      if (name.startsWith(ReleaseClaim.LEASE) && !name.startsWith(ReleaseClaim.LEASE + AppCache.PROCESS)) {
        claimed |= isHeld(file);
      } else if (name.startsWith(AppCache.TEMPORARY)) {
        claimed |= !isOld(file);
      } else {
        claimed |= name.startsWith(ReleaseClaim.LEASE) || name.startsWith(ReleaseClaim.PIN);
      }
    }
    return claimed;
  }

  /** Never asked of this process's own leases: closing a file drops all its locks on it. */
  private static boolean isHeld(File lease) {
    try (ProcessLock lock = ProcessLock.acquire(lease, 0)) {
      return lock == null || !lease.delete();
    }
  }

  public static boolean isOld(File file) {
    return System.currentTimeMillis() - file.lastModified() > ORPHAN_MILLIS;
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
      for (File child : AppCache.list(file)) {
        deleteTree(child);
      }
    }
    file.delete();
  }
}

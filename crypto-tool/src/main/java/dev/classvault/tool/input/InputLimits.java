package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Limits;

/** Enforces the limits on a release's size from the declared sizes, before any content is read. */
final class InputLimits {
  private int archives;
  private int entries;
  private long bytes;

  void addArchive(String owner) {
    if (++archives > Limits.ROOTS) {
      throw exceeded(owner, Limits.ROOTS + " jars and folders");
    }
  }

  void add(String owner, ArchiveEntry entry) {
    bytes += entry.size();
    if (++entries > Limits.ENTRIES) {
      throw exceeded(owner, Limits.ENTRIES + " entries");
    }
    if (bytes > Limits.RELEASE_BYTES) {
      throw exceeded(owner, (Limits.RELEASE_BYTES >> 30) + " GiB");
    }
  }

  private static Failure exceeded(String owner, String limit) {
    return Failure.badData(
        "with " + owner + " the application holds more than " + limit + ", the limit.",
        "Check that the inputs are the ones you meant, and ship bulk data apart from the code.");
  }
}

package dev.classvault.tool.records;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import java.io.IOException;
import java.util.List;

/**
 * Rejects an app or channel name that differs from an existing one only in case. The two would
 * share files on Windows and macOS, and elsewhere the typo would create a new app or channel.
 */
public final class NameCollisions {
  private NameCollisions() {}

  public static String app(VerifiedStore store, String typed) throws IOException {
    Names.check("app", typed);
    return hasEpochRecord(store, typed) ? typed : check("app", typed, store.apps());
  }

  public static String channel(VerifiedStore store, String app, String typed) throws IOException {
    return check("channel", Names.check("channel", typed), store.channels(app));
  }

  /** The record contains the exact app name, so finding it avoids listing the whole store. */
  private static boolean hasEpochRecord(VerifiedStore store, String app) throws IOException {
    try {
      return store.epoch(app) != null;
    } catch (Failure e) {
      return false;
    }
  }

  private static String check(String what, String typed, List<String> existing) {
    for (String name : existing) {
      if (name.equalsIgnoreCase(typed) && !existing.contains(typed)) {
        throw Failure.usage(
            typed + " differs only in letter case from the " + what + " " + name + ".",
            "Write it as " + name + ", or choose another name.");
      }
    }
    return typed;
  }
}

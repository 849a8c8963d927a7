package dev.classvault.tool.vault;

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

  public static String app(VerifiedStore vault, String typed) throws IOException {
    Names.check("app", typed);
    return hasEpochRecord(vault, typed) ? typed : check("app", typed, vault.apps());
  }

  public static String channel(VerifiedStore vault, String app, String typed) throws IOException {
    return check("channel", Names.check("channel", typed), vault.channels(app));
  }

  /** The record contains the exact app name, so finding it avoids listing the whole store. */
  private static boolean hasEpochRecord(VerifiedStore vault, String app) throws IOException {
    try {
      return vault.epoch(app) != null;
    } catch (Failure e) {
      return false;
    }
  }

  private static String check(String what, String typed, List<String> live) {
    for (String name : live) {
      if (name.equalsIgnoreCase(typed) && !live.contains(typed)) {
        throw Failure.usage(
            typed + " differs only in letter case from the " + what + " " + name + ".",
            "Write it as " + name + ", or choose another name.");
      }
    }
    return typed;
  }
}

package dev.classvault.tool.input;

import java.util.Collection;
import java.util.stream.Collectors;

/** Formatting that several warnings share. */
public final class WarningText {
  private static final int SHOWN = 5;

  private WarningText() {}

  /** The first few names, and how many more there are. */
  public static String abbreviate(Collection<String> names) {
    String shown = names.stream().limit(SHOWN).collect(Collectors.joining(", "));
    return names.size() <= SHOWN ? shown : shown + " and " + (names.size() - SHOWN) + " more";
  }
}

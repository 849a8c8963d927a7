package dev.classvault.cli;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Suggests the nearest known word for a typo. picocli's own suggestions miss transposed letters in
 * short words.
 */
final class TypoSuggestions {
  private static final int MOST_EDITS = 2;

  private TypoSuggestions() {}

  static Optional<String> nearest(String typed, Set<String> known) {
    String word = typed.toLowerCase(Locale.ROOT).split("=", 2)[0];
    return known.stream()
        .filter(name -> name.length() > MOST_EDITS)
        .filter(name -> name.startsWith(word) || isWithin(word, name, MOST_EDITS))
        .min(Comparator.comparing(name -> !isWithin(word, name, 1)));
  }

  /** Whether the edit distance, counting transpositions, is at most {@code edits}. */
  private static boolean isWithin(String a, String b, int edits) {
    if (edits < 0 || Math.abs(a.length() - b.length()) > edits) {
      return false;
    }
    if (a.isEmpty() || b.isEmpty()) {
      return true;
    }
    boolean swapped =
        a.length() > 1
            && b.length() > 1
            && a.charAt(0) == b.charAt(1)
            && a.charAt(1) == b.charAt(0);
    return isWithin(a.substring(1), b.substring(1), edits - (a.charAt(0) == b.charAt(0) ? 0 : 1))
        || isWithin(a.substring(1), b, edits - 1)
        || isWithin(a, b.substring(1), edits - 1)
        || (swapped && isWithin(a.substring(2), b.substring(2), edits - 1));
  }
}

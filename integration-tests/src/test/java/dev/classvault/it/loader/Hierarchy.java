package dev.classvault.it.loader;

import java.util.stream.IntStream;

/** Classes {@code many.C0} and up, each extending the one of half its number. */
final class Hierarchy {
  private Hierarchy() {}

  /** The padding, in bytes for each class, spreads them over several blocks. */
  static String[] sources(int count, int padding) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "package many; public class C%d %s { String s = \"%s\"; }"
                    .formatted(i, i == 0 ? "" : "extends C" + i / 2, "x".repeat(padding + i)))
        .toArray(String[]::new);
  }
}

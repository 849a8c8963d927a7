package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Secret;
import dev.classvault.tool.input.ArchiveEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Groups a root's sorted entries into spans of about 128 KiB, by content-defined chunking on their
 * names.
 *
 * <p>A range that is too large is split before the name with the lowest keyed hash, recursively.
 * Sizes mainly decide when to stop, so an edit moves no boundary outside its own block. Without the
 * key, the boundaries reveal nothing about the names.
 */
final class SpanSplitter {
  private static final int SMALLEST = 32 << 10;
  private static final int LARGEST = 240 << 10;

  /**
   * A larger entry gets a span of its own. This ensures that every range above LARGEST has a valid
   * split point.
   */
  private static final int LARGE_ENTRY = 160 << 10;

  private final List<ArchiveEntry> entries;
  private final long[] hashes;
  private final long[] offsets;
  private final List<Span> spans = new ArrayList<>();

  private SpanSplitter(List<ArchiveEntry> entries, Secret key) {
    this.entries = entries;
    hashes = new long[entries.size()];
    offsets = new long[entries.size() + 1];
    ToLongFunction<byte[]> hasher = key.nameHasher("block boundary");
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = hasher.applyAsLong(entries.get(i).name().getBytes(UTF_8));
      offsets[i + 1] = offsets[i] + entries.get(i).size();
    }
  }

  static List<Span> toSpans(List<ArchiveEntry> entries, Secret key) {
    SpanSplitter splitter = new SpanSplitter(entries, key);
    int start = 0;
    for (int i = 0; i < entries.size(); i++) {
      ArchiveEntry entry = entries.get(i);
      if (entry.size() > LARGE_ENTRY) {
        splitter.split(start, i);
        splitter.spans.add(
            entry.isClass() ? Span.of(List.of(entry)) : Span.of(entry::writeTo, entry.size()));
        start = i + 1;
      }
    }
    splitter.split(start, entries.size());
    return splitter.spans;
  }

  private void split(int from, int to) {
    if (offsets[to] - offsets[from] <= LARGEST) {
      if (from < to) {
        spans.add(Span.of(entries.subList(from, to)));
      }
      return;
    }
    int best = -1;
    for (int i = from + 1; i < to; i++) {
      boolean allowed =
          offsets[i] - offsets[from] >= SMALLEST && offsets[to] - offsets[i] >= SMALLEST;
      if (allowed && (best < 0 || hashes[i] < hashes[best])) {
        best = i;
      }
    }
    split(from, best);
    split(best, to);
  }
}

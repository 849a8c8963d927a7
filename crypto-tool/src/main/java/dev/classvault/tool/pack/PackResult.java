package dev.classvault.tool.pack;

import dev.classvault.tool.input.WarningText;
import java.util.List;
import java.util.Optional;

/**
 * The summary of a pack.
 *
 * @param rows one for each root in class-path order, then one for a WAR's web content
 * @param warnings each names the jar and the problem in one sentence, and the remedy in another
 * @param formatReasons the features that launchers of format 1 do not support; empty if they can
 *     run the release
 */
public record PackResult(List<Row> rows, List<String> warnings, List<String> formatReasons) {
  /**
   * One root.
   *
   * @param path where the application sees it if it is protected, relative to the launcher's folder
   * @param bytesIn the size of the jar, or of the files in the folder
   * @param bytesStored the size of the root's blocks, index and name table
   * @param bytesNew the part of that which was not in the store already
   */
  public record Row(
      String name,
      String path,
      boolean isPublic,
      int classes,
      long bytesIn,
      long bytesStored,
      long bytesNew) {}

  public int format() {
    return formatFor(formatReasons);
  }

  static int formatFor(List<String> reasons) {
    return reasons.isEmpty() ? 1 : 2;
  }

  /** A note for the publisher, if the release needs a newer launcher. */
  public Optional<String> formatNote() {
    return formatReasons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "This release has format 2 ("
                + WarningText.abbreviate(formatReasons)
                + "). Launchers that know only format 1 refuse it, and need replacing.");
  }

  public int classes() {
    return rows.stream().mapToInt(Row::classes).sum();
  }

  public long bytesIn() {
    return rows.stream().mapToLong(Row::bytesIn).sum();
  }

  public long bytesStored() {
    return rows.stream().mapToLong(Row::bytesStored).sum();
  }

  public long bytesNew() {
    return rows.stream().mapToLong(Row::bytesNew).sum();
  }
}

package dev.classvault.tool.pack;

import java.util.List;

/**
 * What a pack did, for the publisher to read.
 *
 * @param rows one for each root in class-path order, then a WAR's web content
 * @param warnings each a sentence that names the jar and the problem, then one of remedy
 */
public record PackResult(List<Row> rows, List<String> warnings) {
  /**
   * One root.
   *
   * @param bytesIn the size of the jar, or of the files in the folder
   * @param bytesStored the root's blocks, index and name table
   * @param bytesNew those of them that the store did not have
   */
  public record Row(
      String name, boolean isPublic, int classes, long bytesIn, long bytesStored, long bytesNew) {}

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

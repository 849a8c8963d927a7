package dev.classvault.tool.keys;

/** The secrets in keys/, one file each, so that a machine can be given only those it needs. */
public enum KeyRole {
  ROOT("root.key"),
  RELEASE("release.key"),
  LICENSE("license.key"),
  MASTER("master.key"),
  AUTHORITY("authority.key"),
  NEXT_RELEASE("release.next.key"),
  NEXT_LICENSE("license.next.key");

  private final String fileName;

  KeyRole(String fileName) {
    this.fileName = fileName;
  }

  String fileName() {
    return fileName;
  }
}

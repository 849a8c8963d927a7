package dev.classvault.client.hooks;

import java.io.File;

/** The methods of {@link File} that ask the disk. The defaults are those of a read-only file. */
public interface FileCalls {
  boolean isFile();

  boolean isDirectory();

  String getCanonicalPath();

  long length();

  long lastModified();

  default boolean exists() {
    return true;
  }

  default boolean canRead() {
    return true;
  }

  default boolean canWrite() {
    return false;
  }

  default boolean canExecute() {
    return isDirectory();
  }

  default boolean createNewFile() {
    return false;
  }

  default boolean delete() {
    return false;
  }

  default boolean renameTo(File target) {
    return false;
  }
}

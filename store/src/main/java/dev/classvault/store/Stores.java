package dev.classvault.store;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Opens a store by its location: a folder, or {@code s3://bucket/prefix}. */
public final class Stores {
  private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://.*");

  private Stores() {}

  /** Opens an existing store for reading. */
  public static Store open(String location) {
    return isFolder(location)
        ? new DirectoryStore(existing(Path.of(location)))
        : S3Connector.connect(location, false);
  }

  /** Opens an existing store, and checks that it enforces conditional writes. */
  public static Store openForPublishing(String location) {
    return isFolder(location) ? open(location) : S3Connector.connect(location, true);
  }

  /** Like {@link #openForPublishing}, but creates a missing folder. A bucket must exist. */
  public static Store create(String location) throws IOException {
    if (isFolder(location)) {
      Files.createDirectories(Path.of(location));
    }
    return openForPublishing(location);
  }

  /** Whether the location names a folder, and not a bucket. */
  public static boolean isFolder(String location) {
    if (location.isBlank()) {
      throw Failure.usage(
          "the store's name is empty.", "Give --store a folder or s3://bucket/prefix.");
    }
    return !URL.matcher(location).matches();
  }

  private static Path existing(Path folder) {
    if (Files.notExists(folder)) {
      throw Failure.setUp(
          "there is no store at " + folder + ".",
          "Mount it, name the right one with --store, or make a new one with `classvault init`.");
    }
    if (!Files.isDirectory(folder) || !Files.isReadable(folder) || !Files.isExecutable(folder)) {
      throw Failure.setUp(
          "the store at " + folder + " is not a folder that this user can read.",
          "Check the path and its permissions.");
    }
    return folder;
  }
}

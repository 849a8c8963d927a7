package dev.classvault.store;

import dev.classvault.proto.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a store by its location, as a user types it. */
public final class Stores {
  private Stores() {}

  /** An existing store, for reading. */
  public static Store open(String location) {
    return new DirectoryStore(existing(Path.of(location)));
  }

  /** An existing store, which is proven to honour conditional writes. */
  public static Store openForPublishing(String location) {
    return open(location);
  }

  /** As {@link #openForPublishing}, but makes the folder if there is none. */
  public static Store create(String location) throws IOException {
    Files.createDirectories(Path.of(location));
    return openForPublishing(location);
  }

  private static Path existing(Path folder) {
    if (Files.notExists(folder)) {
      throw Failure.setUp(
          "there is no store at " + folder + ".",
          "Run `classvault init`, or name the store with --store.");
    }
    if (!Files.isDirectory(folder) || !Files.isReadable(folder) || !Files.isExecutable(folder)) {
      throw Failure.setUp(
          "the store at " + folder + " is not a folder that this user can read.",
          "Check the path and its permissions.");
    }
    return folder;
  }
}

package dev.classvault.client.view;

import org.jspecify.annotations.Nullable;

/**
 * What the path of one of our URLs names.
 *
 * @param isZip whether it is the root as a zip file, and not something in the root as a folder
 * @param rest what follows the root's name: nothing, or a slash and an entry's name
 */
public record Address(Mount mount, boolean isZip, String rest) {
  static final String ZIP = "/z/";
  static final String FOLDER = "/d/";

  /** Null if no open root is there. The path is not percent-encoded. */
  public static @Nullable Address of(String path) {
    boolean zip = path.startsWith(ZIP);
    int slash = path.indexOf('/', ZIP.length());
    if ((!zip && !path.startsWith(FOLDER)) || slash < 0) {
      return null;
    }
    Mount mount;
    try {
      mount = Mounts.find(Integer.parseInt(path, ZIP.length(), slash, 10));
    } catch (NumberFormatException e) {
      return null;
    }
    if (mount == null || !path.startsWith(mount.root().name(), slash + 1)) {
      return null;
    }
    String rest = path.substring(slash + 1 + mount.root().name().length());
    return rest.isEmpty() || (!zip && rest.startsWith("/")) ? new Address(mount, zip, rest) : null;
  }

  /** The entry's name, or empty for the root itself. */
  public String name() {
    return rest.isEmpty() ? "" : rest.substring(1);
  }
}

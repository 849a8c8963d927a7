package dev.classvault.proto.layout;

import dev.classvault.proto.crypto.Hash;
import java.nio.file.Path;

/** The files of a launcher or a bundle in one folder. */
public record LauncherLayout(Path folder, String app) {
  public Path script() {
    return folder.resolve(app);
  }

  public Path windowsScript() {
    return folder.resolve(app + ".cmd");
  }

  public Path jar() {
    return folder.resolve(app + ".jar");
  }

  public Path license() {
    return folder.resolve(app + ".license");
  }

  /** The folder of a bundle's sealed release. If it exists, the launcher uses no server. */
  public Path bundle() {
    return folder.resolve(app + ".bundle");
  }

  public Path bundledLaunch() {
    return bundle().resolve("launch");
  }

  public Path bundledObject(Hash hash) {
    return bundle().resolve(hash.toString());
  }
}

package dev.classvault.proto.layout;

import dev.classvault.proto.crypto.Hash;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of a launcher or a bundle in one folder.
 *
 * @param entries the additional programs that have start scripts here, or null if unknown
 */
public record LauncherLayout(Path folder, String app, @Nullable List<String> entries) {
  public LauncherLayout(Path folder, String app) {
    this(folder, app, null);
  }

  public Path script() {
    return script(app);
  }

  public Path script(String entry) {
    return folder.resolve(entry);
  }

  public Path windowsScript() {
    return windowsScript(app);
  }

  public Path windowsScript(String entry) {
    return folder.resolve(entry + ".cmd");
  }

  /** The launcher's files, except the start scripts of additional programs. */
  public List<Path> ownFiles() {
    return List.of(script(), windowsScript(), jar(), license(), bundle());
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

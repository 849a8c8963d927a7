package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Prevents writing a launcher over an unrelated jar or script of the same name. */
final class OverwriteGuard {
  /** A variable that every version of both start scripts sets. */
  private static final String SCRIPT_MARK = "cv_java";

  private static final int SCRIPT_BYTES = 64 << 10;

  private OverwriteGuard() {}

  static void refuse(LauncherLayout layout, Collection<String> entries) throws IOException {
    if (Files.isRegularFile(layout.jar()) && isAnotherJar(layout.jar())) {
      throw conflict(layout.jar());
    }
    refuseScripts(layout, layout.app());
    for (String entry : entries) {
      refuseScripts(layout, entry);
    }
  }

  private static boolean isAnotherJar(Path file) throws IOException {
    try (ZipFile jar = new ZipFile(file.toFile())) {
      return jar.getEntry(LauncherPin.ENTRY) == null;
    } catch (ZipException damaged) {
      return false;
    }
  }

  private static void refuseScripts(LauncherLayout layout, String name) throws IOException {
    for (Path script : List.of(layout.script(name), layout.windowsScript(name))) {
      if (Files.isRegularFile(script)) {
        try (InputStream in = Files.newInputStream(script)) {
          String text = new String(in.readNBytes(SCRIPT_BYTES), ISO_8859_1);
          if (!text.isEmpty() && !text.toLowerCase(Locale.ROOT).contains(SCRIPT_MARK)) {
            throw conflict(script);
          }
        }
      }
    }
  }

  private static Failure conflict(Path file) {
    return Failure.usage(
        "the launcher needs the name " + file + ", and that file is not a launcher's.",
        "Give --out another folder, or move the file away.");
  }
}

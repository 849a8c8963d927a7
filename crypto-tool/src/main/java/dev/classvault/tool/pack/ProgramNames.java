package dev.classvault.tool.pack;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Validates the names given with {@code --entry}, which become start scripts next to the launcher.
 */
public final class ProgramNames {
  private static final String WINDOWS_DEVICES = "(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?";

  private ProgramNames() {}

  /** Parses {@code NAME=CLASS} values into a map from name to class. */
  public static SortedMap<String, String> parse(List<String> typed, String app) {
    LauncherLayout layout = new LauncherLayout(Path.of(""), Names.check("app", app));
    Map<String, String> taken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    layout.ownFiles().forEach(file -> taken.put(file.toString(), "the launcher's " + file));
    SortedMap<String, String> entries = new TreeMap<>();
    for (String entry : typed) {
      String[] parts = entry.split("=", 2);
      if (parts.length < 2 || parts[1].isBlank()) {
        throw Failure.usage(
            "--entry \"" + entry + "\" names no class.",
            "Write it as NAME=CLASS, such as migrate=com.example.Migrate.");
      }
      String name = Names.check("entry", parts[0].strip());
      if (name.matches(WINDOWS_DEVICES)) {
        throw clash(name, "a device of Windows");
      }
      for (Path script : List.of(layout.script(name), layout.windowsScript(name))) {
        String other = taken.put(script.toString(), "that of the entry " + name);
        if (other != null) {
          throw clash(name, other);
        }
      }
      entries.put(name, parts[1]);
    }
    return entries;
  }

  /** Fails if a start script would have the name of one of these paths, or of its top folder. */
  static void refuseClashes(Collection<String> names, List<String> paths) {
    for (String name : names) {
      for (String path : paths) {
        String top = path.split("/", 2)[0];
        if (top.equalsIgnoreCase(name) || top.equalsIgnoreCase(name + ".cmd")) {
          throw clash(name, path + " on the class path");
        }
      }
    }
  }

  private static Failure clash(String name, String other) {
    return Failure.usage(
        "the start script of the entry " + name + " would clash with " + other + ".",
        "Give the entry another name, which differs in more than letter case.");
  }
}

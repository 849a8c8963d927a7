package dev.classvault.tool.pack;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.input.Application;
import dev.classvault.tool.input.Archive;
import dev.classvault.tool.input.Entry;
import java.util.ArrayList;
import java.util.List;

/** Decides which archives are public. Without named packages, only those that must be. */
final class Protection {
  private final Application application;

  /** Each as the start of an entry's name, such as {@code com/example/}. */
  private final List<String> folders;

  Protection(Application application, List<String> packages) {
    this.application = application;
    this.folders = packages.stream().map(this::checkedFolder).toList();
  }

  private String checkedFolder(String typed) {
    String name = typed.strip().replace('/', '.').replaceFirst("\\.\\*{0,2}$", "");
    boolean matches =
        application.classPath().stream()
            .flatMap(Archive::stream)
            .anyMatch(entry -> entry.isClass() && entry.className().startsWith(name + "."));
    if (!matches) {
      throw Failure.usage(
          "--protect " + typed + " matches no class in the inputs.",
          "Give a package, such as com.example, which also covers those below it; repeat the option for several.");
    }
    return name.replace('.', '/') + "/";
  }

  boolean isPublic(Archive archive) {
    return (application.requiresUnpack(archive) || !folders.isEmpty())
        && archive.jar() != null
        && !application.isOwn(archive)
        && !application.locatesWar(archive)
        && archive.stream().noneMatch(this::isProtectedClass);
  }

  /** In any version, and also below another folder, where a nested layout or shading puts it. */
  private boolean isProtectedClass(Entry entry) {
    String name = entry.name();
    return entry.isClass()
        && folders.stream()
            .anyMatch(folder -> name.startsWith(folder) || name.contains("/" + folder));
  }

  /**
   * Where the publisher's own classes lie: the protected packages, and those about the main class.
   */
  List<String> ownFolders() {
    List<String> segments = List.of(application.mainClass().split("\\.", -1));
    List<String> own = new ArrayList<>(folders);
    own.add(
        segments.size() == 1
            ? application.mainClass()
            : String.join("/", segments.subList(0, Math.min(2, segments.size() - 1))) + "/");
    return own;
  }
}

package dev.classvault.tool.pack;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.input.Application;
import dev.classvault.tool.input.Archive;
import dev.classvault.tool.input.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides which archives are public. Without named packages, only those that must be. */
final class Protection {
  private final Application application;

  /** Each as the start of an entry's name, such as {@code com/example/}. */
  private final List<String> folders;

  /** A nested copy may have another name. A library that happens to match is only protected too. */
  private final Set<Long> ownJarSizes = new HashSet<>();

  Protection(Application application, PackRequest request) throws IOException {
    this.application = application;
    this.folders = request.protect().stream().map(this::checkedFolder).toList();
    for (Path jar : request.ownJars()) {
      ownJarSizes.add(Files.size(jar));
    }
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
    return (application.requiresUnpack(archive) || !folders.isEmpty() || !ownJarSizes.isEmpty())
        && !ownJarSizes.contains(archive.size())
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
    if (application.mainClass().isEmpty()) {
      return own;
    }
    own.add(
        segments.size() == 1
            ? application.mainClass()
            : String.join("/", segments.subList(0, Math.min(2, segments.size() - 1))) + "/");
    return own;
  }
}

package dev.classvault.tool.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.wire.Limits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A Spring Boot jar or WAR, split into the class path that its launcher would build. */
final class BootArchive {
  private static final String LOADER = "org/springframework/boot/loader/";
  private static final String LOADER_SERVICE =
      "META-INF/services/java.nio.file.spi.FileSystemProvider";
  private static final Pattern LAUNCHER =
      Pattern.compile("org\\.springframework\\.boot\\.loader\\.(launch\\.)?(Jar|War)Launcher");

  private final Path path;
  private final InputArchive whole;
  private final String top;
  private final String classes;

  private BootArchive(Path path, InputArchive whole, String top) {
    this.path = path;
    this.whole = whole;
    this.top = top;
    this.classes = top + "classes/";
  }

  /**
   * Returns null if the archive is not one of Spring Boot's.
   *
   * @param anyLauncher true if the user named the main class, so that the manifest's launcher is
   *     irrelevant
   */
  static @Nullable BootArchive recognise(Path path, InputArchive archive, boolean anyLauncher) {
    String launcher = archive.attribute("Main-Class");
    if (LAUNCHER.matcher(launcher).matches()) {
      return new BootArchive(
          path, archive, launcher.endsWith("WarLauncher") ? "WEB-INF/" : "BOOT-INF/");
    }
    boolean shaped =
        archive.stream().anyMatch(entry -> entry.name().startsWith("BOOT-INF/classes/"));
    return anyLauncher && shaped ? new BootArchive(path, archive, "BOOT-INF/") : null;
  }

  boolean isWar() {
    return top.equals("WEB-INF/");
  }

  /**
   * The outer archive as the JDK's class loader sees it, without Spring Boot's launcher classes.
   */
  InputArchive outer() throws IOException {
    ArchiveEntry service = whole.entries().get(LOADER_SERVICE);
    boolean loadersOwn =
        service != null
            && service.size() < 1024
            && new String(service.bytes(), UTF_8).contains(LOADER.replace('/', '.'));
    return InputArchive.of(
        whole.name(),
        whole.stream()
            .filter(entry -> !isPackaging(entry) && !(loadersOwn && entry.equals(service))),
        whole.manifest());
  }

  /**
   * Adds the classes and libraries in the launcher's order, and collects those marked {@code
   * requiresUnpack} in {@code unpacked}.
   */
  void addInner(
      ClassPath classPath, ArchiveReader reader, Set<InputArchive> own, Set<InputArchive> unpacked)
      throws IOException {
    boolean classesAdded = false;
    for (ArchiveEntry entry : launchOrder()) {
      if (entry.name().startsWith(classes) && !classesAdded) {
        classesAdded = true;
        InputArchive archive = classes();
        classPath.addBootClasses(archive);
        own.add(archive);
      } else if (isLibrary(entry) && !entry.isFolder()) {
        InputArchive library =
            classPath.openIfJar(entry.name(), () -> reader.openNested(path, entry));
        if (library != null) {
          classPath.addBootLibrary(library);
          if (reader.requiresUnpack(entry)) {
            unpacked.add(library);
          }
        }
      }
    }
  }

  /** The entries in jar order, or for an extracted archive in the order of classpath.idx. */
  private List<ArchiveEntry> launchOrder() throws IOException {
    ArchiveEntry index = whole.entries().get(top + "classpath.idx");
    if (whole.jar() != null || index == null || index.size() > Limits.BLOCK_BYTES) {
      return whole.stream().toList();
    }
    Map<String, Integer> ranks = new HashMap<>();
    new String(index.bytes(), UTF_8).lines().forEach(line -> ranks.put(line, ranks.size()));
    return whole.stream()
        .sorted(Comparator.comparing(entry -> ranks.getOrDefault("- \"" + entry.name() + "\"", -1)))
        .toList();
  }

  private InputArchive classes() {
    return InputArchive.of(
        "classes",
        whole.stream()
            .filter(entry -> entry.name().startsWith(classes) && !entry.name().equals(classes))
            .map(entry -> entry.renamed(entry.name().substring(classes.length()))),
        whole.manifest());
  }

  /** A WAR's pages and static files, as a reproducible zip. */
  InputArchive webContent() {
    InputArchive content =
        InputArchive.of(
            whole.name().endsWith(".war") ? whole.name() : whole.name() + ".war",
            whole.stream()
                .filter(entry -> !isPackaging(entry) && !entry.isClass())
                .filter(entry -> !entry.name().startsWith("META-INF/")),
            new Manifest());
    return new InputArchive(
        content.name(),
        content.entries(),
        content.manifest(),
        content.size(),
        out -> zip(content, out));
  }

  private static void zip(InputArchive content, OutputStream out) throws IOException {
    OutputStream keptOpen =
        new BufferedOutputStream(out) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
    try (ZipOutputStream zip = new ZipOutputStream(keptOpen)) {
      for (ArchiveEntry entry : content.entries().values()) {
        ZipEntry zipped = new ZipEntry(entry.name());
        zipped.setTime(entry.time());
        zip.putNextEntry(zipped);
        entry.writeTo(zip);
      }
    }
  }

  /**
   * Whether the jar has Spring Boot's {@code DocumentRoot}, which finds the WAR through its own
   * code source.
   */
  static boolean locatesWar(InputArchive library) {
    return library.stream()
        .map(ArchiveEntry::name)
        .anyMatch(
            name ->
                name.startsWith("org/springframework/boot/")
                    && name.endsWith("/DocumentRoot.class"));
  }

  private boolean isLibrary(ArchiveEntry entry) {
    return entry.name().startsWith(top + "lib/")
        || entry.name().startsWith("WEB-INF/lib-provided/");
  }

  private boolean isPackaging(ArchiveEntry entry) {
    String name = entry.name();
    return name.startsWith("BOOT-INF/")
        || name.startsWith(classes)
        || isLibrary(entry)
        || name.startsWith(LOADER)
        || (entry.isFolder() && LOADER.startsWith(name))
        || name.equals(top + "classpath.idx")
        || name.equals(top + "layers.idx");
  }
}

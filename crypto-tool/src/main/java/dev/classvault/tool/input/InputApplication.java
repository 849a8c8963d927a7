package dev.classvault.tool.input;

import static java.util.Objects.requireNonNullElse;

import dev.classvault.common.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The application to pack: its roots, main classes and manifest attributes. It keeps its jars open
 * until it is closed.
 */
public final class InputApplication implements Closeable {
  private final ArchiveReader reader;
  private final List<String> warnings = new ArrayList<>();
  private final Set<InputArchive> own = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<InputArchive> unpacked = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<InputArchive> classPath = new ArrayList<>();
  private final SortedMap<String, MainClass> entries = new TreeMap<>();
  private final Startup start;
  private final IdentityHashMap<InputArchive, String> places;

  /**
   * The properties that are derived differently for a class path and a module path.
   *
   * @param manifest the archive whose manifest {@code java -jar} would use; null for a module path
   * @param module the main module, or the empty string
   */
  private record Startup(
      MainClass main,
      RootPaths paths,
      @Nullable InputArchive manifest,
      String module,
      boolean isBoot,
      @Nullable InputArchive webContent) {}

  /** Lists the inputs and checks their main classes. It reads little more than the manifests. */
  public static InputApplication open(ApplicationSpec spec) throws IOException {
    if (spec.inputs().isEmpty()) {
      throw Failure.usage("there is nothing to pack.", "Give a jar or a folder of classes.");
    }
    for (Path input : spec.inputs()) {
      if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
        throw Failure.badData(
            "there is no jar or folder at " + input + ".",
            "Check the path, or build the application first.");
      }
    }
    ArchiveReader reader = new ArchiveReader();
    try {
      return new InputApplication(reader, spec);
    } catch (NotAJarException e) {
      reader.close();
      throw e.failure();
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private InputApplication(ArchiveReader reader, ApplicationSpec spec) throws IOException {
    this.reader = reader;
    start = spec.module() == null ? readClassPath(spec) : readModulePath(spec, spec.module());
    places = start.paths().finish();
  }

  private Startup readClassPath(ApplicationSpec spec) throws IOException {
    Path firstInput = spec.inputs().get(0);
    InputArchive first = reader.open(firstInput);
    BootArchive boot = BootArchive.recognise(firstInput, first, spec.mainClass() != null);
    String attribute = boot == null ? "Main-Class" : "Start-Class";
    String mainName = className(requireNonNullElse(spec.mainClass(), first.attribute(attribute)));
    UnsupportedContainers.refuseLauncher(mainName, first);
    RootPaths paths = new RootPaths(firstInput, archive -> MainClass.isIn(archive, mainName));
    ClassPath path = new ClassPath(reader, spec, paths, warnings);
    if (boot == null) {
      UnsupportedContainers.refuseLayout(first, reader);
      path.add(firstInput, first);
    } else {
      path.add(firstInput, boot.outer());
      boot.addInner(path, reader, own, unpacked);
    }
    for (Path input : spec.inputs()) {
      path.add(input);
    }
    classPath.addAll(path.archives());
    if (mainName.isEmpty() && !spec.library()) {
      throw Failure.badData(
          first.name() + " names no main class: its manifest has no " + attribute + ".",
          "Name one with --main, give the runnable jar first, or pack code to embed with --library.");
    }
    MainClass main = findMain(spec, mainName, boot != null);
    own.add(main.home());
    own.add(classPath.get(0));
    findEntries(spec, boot != null);
    path.reportMissing(own::contains);
    InputArchive webContent = boot != null && boot.isWar() ? boot.webContent() : null;
    return new Startup(main, paths, first, "", boot != null, webContent);
  }

  private MainClass findMain(ApplicationSpec spec, String name, boolean isBoot) throws IOException {
    try {
      return MainClass.find(name, classPath, isBoot, "--main");
    } catch (Failure e) {
      // A library's manifest need not name a usable main class.
      if (spec.library() && spec.mainClass() == null) {
        return MainClass.none(classPath);
      }
      throw e;
    }
  }

  private Startup readModulePath(ApplicationSpec spec, String typed) throws IOException {
    ModulePath path = new ModulePath(reader, spec.inputs());
    String[] parts = typed.strip().split("/", 2);
    ModulePath.Found module = path.named(parts[0]);
    if (parts.length == 2 && spec.mainClass() != null) {
      throw Failure.usage("both --module and --main name a main class.", "Leave out --main.");
    }
    String chosen = parts.length == 2 ? parts[1] : spec.mainClass();
    String mainName =
        className(requireNonNullElse(chosen, module.descriptor().mainClass().orElse("")));
    InputArchive home = module.archive();
    if (!MainClass.isIn(home, mainName)) {
      throw Failure.badData(
          "the module %s %s."
              .formatted(
                  parts[0],
                  mainName.isEmpty() ? "names no main class" : "has no class " + mainName),
          "Name one of its classes, as in --module " + parts[0] + "/com.example.Main.");
    }
    UnsupportedContainers.refuseLauncher(mainName, home);
    RootPaths paths = new RootPaths(spec.inputs().get(0), home::equals);
    for (ModulePath.Found found : path.modules()) {
      classPath.add(found.archive());
      paths.place(found.archive(), found.source(), null);
    }
    List<InputArchive> homeFirst = Stream.concat(Stream.of(home), classPath.stream()).toList();
    MainClass main = MainClass.find(mainName, homeFirst, false, "--module");
    own.add(home);
    findEntries(spec, false);
    own.forEach(archive -> path.resolve(archive, spec.addedModules()));
    // The first module counts as the application's only if it was the first input itself: in a
    // folder, the order is merely alphabetical.
    if (path.modules().get(0).source().equals(spec.inputs().get(0))) {
      own.add(classPath.get(0));
    }
    return new Startup(main, paths, null, parts[0], false, null);
  }

  private void findEntries(ApplicationSpec spec, boolean isBoot) throws IOException {
    for (Map.Entry<String, String> entry : spec.entries().entrySet()) {
      String name = className(entry.getValue());
      MainClass main =
          MainClass.find(name, classPath, isBoot, "--entry " + entry.getKey() + "=CLASS");
      UnsupportedContainers.refuseLauncher(name, main.home());
      entries.put(entry.getKey(), main);
      own.add(main.home());
    }
  }

  private static String className(String typed) {
    return typed.strip().replace('/', '.');
  }

  /** The roots, in the order of the class path or the module path. */
  public List<InputArchive> classPath() {
    return classPath;
  }

  /**
   * The slash-separated path at which the application sees a root, relative to the launcher's
   * folder.
   */
  public String pathOf(InputArchive archive) {
    return places.getOrDefault(archive, archive.name());
  }

  /** The root that was read from this jar or folder, if any. */
  public @Nullable InputArchive readFrom(Path source) throws IOException {
    return Files.exists(source) ? start.paths().readFrom(source.toRealPath()) : null;
  }

  /** The pages and static files of a WAR. */
  public @Nullable InputArchive webContent() {
    return start.webContent();
  }

  /** The main class, or the empty string for a library without one. */
  public String mainClass() {
    return start.main().name();
  }

  /** The main module, or the empty string if the roots form a class path. */
  public String mainModule() {
    return start.module();
  }

  /** The additional main classes, by the name of their start script. */
  public SortedMap<String, String> entries() {
    SortedMap<String, String> classes = new TreeMap<>();
    entries.forEach((name, main) -> classes.put(name, main.name()));
    return classes;
  }

  private List<MainClass> mains() {
    return Stream.concat(Stream.of(start.main()), entries.values().stream()).toList();
  }

  /** The entry names of the main classes, and of all classes in their constant pools. */
  public Set<String> referencesOfMains() throws IOException {
    Set<String> names = new TreeSet<>();
    for (MainClass main : mains()) {
      names.addAll(main.references());
    }
    return names;
  }

  public int minimumJava() {
    return mains().stream().mapToInt(MainClass::minimumJava).max().orElseThrow();
  }

  public List<String> addOpens() {
    return attribute("Add-Opens");
  }

  public List<String> addExports() {
    return attribute("Add-Exports");
  }

  public boolean nativeAccess() {
    return attribute("Enable-Native-Access").equals(List.of("ALL-UNNAMED"));
  }

  /** The manifest's {@code Launcher-Agent-Class}, or the empty string. */
  public String agentClass() {
    return String.join(" ", attribute("Launcher-Agent-Class"));
  }

  private List<String> attribute(String name) {
    return start.manifest() == null ? List.of() : start.manifest().attributeList(name);
  }

  /** Whether the archive is the application's own code rather than a library. */
  public boolean isOwn(InputArchive archive) {
    return own.contains(archive);
  }

  /** Whether Spring Boot's build marked this library {@code requiresUnpack}. */
  public boolean requiresUnpack(InputArchive archive) {
    return unpacked.contains(archive);
  }

  /** Whether Spring Boot would derive the WAR's location from this library's code source. */
  public boolean locatesWar(InputArchive archive) {
    return start.webContent() != null && BootArchive.locatesWar(archive);
  }

  /** Fails if an input contains or links to this folder, which holds secrets. */
  public void refuseIfIncluded(Path folder) throws IOException {
    reader.refuseIfIncluded(folder);
  }

  public void refuseIfChanged() throws IOException {
    reader.refuseIfChanged();
  }

  public static Failure changed(String input) {
    return Failure.badData(
        input + " changed while it was being packed.", "Let the build finish, then pack again.");
  }

  /** A warning for each class-path element that was skipped. */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}

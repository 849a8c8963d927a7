package dev.classvault.tool.input;

import dev.classvault.proto.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An application as its launcher would see it. It holds its jars open until it is closed. */
public final class Application implements Closeable {
  private final ArchiveReader reader;
  private final List<String> warnings = new ArrayList<>();
  private final Set<Archive> own = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Archive> unpacked = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Archive first;
  private final List<Archive> classPath;
  private final MainClass main;
  private final boolean isBoot;
  private final @Nullable Archive webContent;

  /**
   * Lists the inputs and checks how they start, reading little more than manifests.
   *
   * @param mainClass null to take it from the first input's manifest
   */
  public static Application open(List<Path> inputs, @Nullable String mainClass) throws IOException {
    return open(inputs, mainClass, false);
  }

  /** For a release that is embedded and never launched: its main class is the empty string. */
  public static Application openLibrary(List<Path> inputs) throws IOException {
    return open(inputs, null, true);
  }

  private static Application open(List<Path> inputs, @Nullable String mainClass, boolean library)
      throws IOException {
    if (inputs.isEmpty()) {
      throw Failure.usage("there is nothing to pack.", "Give a jar or a folder of classes.");
    }
    ArchiveReader reader = new ArchiveReader();
    try {
      return new Application(reader, inputs, mainClass, library);
    } catch (NotAJar e) {
      reader.close();
      throw e.failure();
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private Application(
      ArchiveReader reader, List<Path> inputs, @Nullable String chosenMain, boolean library)
      throws IOException {
    this.reader = reader;
    ClassPath path = new ClassPath(reader, warnings);
    first = path.open(inputs.get(0));
    BootArchive boot = BootArchive.recognise(inputs.get(0), first, chosenMain != null);
    String attribute = boot == null ? "Main-Class" : "Start-Class";
    String mainName =
        (chosenMain == null ? first.attribute(attribute) : chosenMain.strip()).replace('/', '.');
    Containers.refuseLauncher(mainName, first);
    if (boot == null) {
      Containers.refuseLayout(first);
      path.add(inputs.get(0), first);
    } else {
      path.add(inputs.get(0), boot.outer());
      boot.addInner(path, reader, own, unpacked);
    }
    for (Path input : inputs.subList(1, inputs.size())) {
      path.add(input);
    }
    classPath = path.finish();
    if (mainName.isEmpty() && !library) {
      throw Failure.badData(
          first.name() + " names no main class: its manifest has no " + attribute + ".",
          "Name one with --main, give the runnable jar first, or pack code to embed with --library.");
    }
    isBoot = boot != null;
    main = library ? MainClass.none(classPath) : MainClass.find(mainName, classPath, isBoot);
    own.add(main.home());
    own.add(classPath.get(0));
    webContent = boot != null && boot.isWar() ? boot.webContent() : null;
  }

  public List<Archive> classPath() {
    return classPath;
  }

  /** The pages and static files of a WAR. */
  public @Nullable Archive webContent() {
    return webContent;
  }

  public String mainClass() {
    return main.name();
  }

  public int minimumJava() {
    return main.minimumJava();
  }

  /**
   * The value that the main class always gives this system property at its start, if it does. Null
   * under Spring Boot, whose own launcher runs before that.
   */
  public @Nullable String propertySetAtStart(String name) throws IOException {
    Entry entry = main.home().entries().get(main.name().replace('.', '/') + ".class");
    return isBoot || entry == null ? null : StartProperty.valueIn(entry, name);
  }

  public List<String> addOpens() {
    return first.attributeList("Add-Opens");
  }

  public List<String> addExports() {
    return first.attributeList("Add-Exports");
  }

  public boolean nativeAccess() {
    return first.attribute("Enable-Native-Access").equals("ALL-UNNAMED");
  }

  /** The empty string if there is none. */
  public String agentClass() {
    return first.attribute("Launcher-Agent-Class");
  }

  /** Whether the archive is the application itself, and no library. */
  public boolean isOwn(Archive archive) {
    return own.contains(archive);
  }

  /** Whether the build marked this library as one that works only from a real file. */
  public boolean requiresUnpack(Archive archive) {
    return unpacked.contains(archive);
  }

  /** Whether the servlet container would take this library's location for the WAR's. */
  public boolean locatesWar(Archive archive) {
    return webContent != null && BootArchive.locatesWar(archive);
  }

  /** For a folder of secrets, which an input may hold or link to. */
  public void refuseIfReached(Path folder) throws IOException {
    reader.refuseIfReached(folder);
  }

  public void refuseIfChanged() throws IOException {
    reader.refuseIfChanged();
  }

  public static Failure changed(String input) {
    return Failure.badData(
        input + " changed while it was being packed.", "Let the build finish, then pack again.");
  }

  /** What was skipped. */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}

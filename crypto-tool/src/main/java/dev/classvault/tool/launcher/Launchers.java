package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.pack.ProgramNames;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.release.Releases;
import dev.classvault.tool.work.AtomicFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Makes launchers from the client jar that this module carries. Same pin, same bytes. */
public final class Launchers {
  private static final String SCRIPTS = "dev/classvault/client/";
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  /** With it, a few lines of code would copy out every class that a license opens. */
  private static final Pattern EMBEDDING_API =
      Pattern.compile(
          "dev/classvault/client/(?!ClassUnavailableError)[^/]*\\.class"
              + "|(META-INF/versions/\\d+/)?module-info\\.class");

  /**
   * The launcher defines these in the boot loader. Renamed, its class path cannot supply a second
   * copy.
   */
  private static final Pattern HOOK_TYPE =
      Pattern.compile("(dev/classvault/client/hooks/\\w+)\\.class");

  private Launchers() {}

  /** Opens the store, if it is needed. */
  public interface StoreAccess {
    VerifiedStore open() throws IOException;
  }

  /**
   * With scripts for the entries of the releases that the app's channels name. A launcher may be
   * written before there is a store or a release, and its layout then knows no entries.
   */
  public static LauncherLayout write(LauncherPin pin, StoreAccess access, Path folder)
      throws IOException {
    List<String> entries = publishedEntries(access, pin.app());
    OverwriteGuard.refuse(
        new LauncherLayout(folder, pin.app()), requireNonNullElse(entries, List.of()));
    return write(pin, entries, folder);
  }

  private static @Nullable List<String> publishedEntries(StoreAccess access, String app) {
    try {
      VerifiedStore store = access.open();
      List<String> channels = store.channels(app);
      Set<String> entries = new TreeSet<>();
      for (String channel : channels) {
        entries.addAll(entriesOf(store, new Releases(store, app).on(channel)));
      }
      return channels.isEmpty() ? null : List.copyOf(entries);
    } catch (Failure | IOException | UncheckedIOException unreadable) {
      return null;
    }
  }

  /** From the catalog, which takes no secret to read. */
  static List<String> entriesOf(VerifiedStore store, ReleaseRecord release) throws IOException {
    byte[] catalog = store.object(release.app(), release.catalog());
    return Catalog.open(release.catalog(), catalog).entries().stream().map(Names::decoded).toList();
  }

  /** With no scripts for entries. */
  public static LauncherLayout write(LauncherPin pin, Path folder) throws IOException {
    return write(pin, List.of(), folder);
  }

  /** Files that are right already are left alone, and others replaced by rename. */
  static LauncherLayout write(LauncherPin pin, @Nullable List<String> entries, Path folder)
      throws IOException {
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(client());
        ZipOutputStream out = new ZipOutputStream(jar)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (!EMBEDDING_API.matcher(entry.getName()).matches()) {
          String name = HOOK_TYPE.matcher(entry.getName()).replaceFirst("$1.boot");
          add(out, name, in.readAllBytes(), entry.getMethod());
        }
      }
      add(out, LauncherPin.ENTRY, pin.encode(), ZipEntry.STORED);
    }
    LauncherLayout layout = new LauncherLayout(folder, pin.app(), entries);
    update(layout.jar(), jar.toByteArray(), AtomicFiles.Access.EVERYONE);
    List<String> programs = new ArrayList<>(List.of(""));
    programs.addAll(requireNonNullElse(entries, List.of()));
    writeScripts(layout, programs);
    return layout;
  }

  /** Adds scripts to a launcher, for entries given as {@code NAME=CLASS}, published or not. */
  public static void addEntries(LauncherLayout layout, List<String> typed) throws IOException {
    Set<String> entries = ProgramNames.parse(typed, layout.app()).keySet();
    OverwriteGuard.refuse(layout, entries);
    writeScripts(layout, entries);
  }

  /**
   * Writes scripts beside a launcher's jar, from the templates in it.
   *
   * @param entries valid names; the empty string stands for the app's own program
   */
  private static void writeScripts(LauncherLayout layout, Collection<String> entries)
      throws IOException {
    try (ZipFile jar = new ZipFile(layout.jar().toFile())) {
      LauncherPin pin = LauncherPin.decode(read(jar, LauncherPin.ENTRY));
      for (String entry : entries) {
        String name = entry.isEmpty() ? pin.app() : entry;
        update(
            layout.script(name), script(jar, "start.sh", pin, entry), AtomicFiles.Access.PROGRAM);
        update(
            layout.windowsScript(name),
            script(jar, "start.cmd", pin, entry),
            AtomicFiles.Access.EVERYONE);
      }
    }
  }

  private static byte[] read(ZipFile jar, String name) throws IOException {
    try (InputStream in = jar.getInputStream(requireNonNull(jar.getEntry(name), name))) {
      return in.readAllBytes();
    }
  }

  /**
   * As {@link #write(LauncherPin, Path)}, for a folder that is written at every run. A checksum of
   * the source and the files, kept beside them, spares it the compressing while neither has
   * changed.
   */
  public static LauncherLayout keep(LauncherPin pin, Path folder) throws IOException {
    LauncherLayout layout = new LauncherLayout(folder, pin.app());
    Path stamp = folder.resolve(".checksum");
    if (!Files.exists(stamp) || !Arrays.equals(Files.readAllBytes(stamp), checksum(pin, layout))) {
      write(pin, folder);
      AtomicFiles.write(stamp, checksum(pin, layout), AtomicFiles.Access.OWNER);
    }
    return layout;
  }

  private static byte[] checksum(LauncherPin pin, LauncherLayout layout) throws IOException {
    CRC32 crc = new CRC32();
    crc.update(pin.encode());
    try (InputStream client = client()) {
      crc.update(client.readAllBytes());
    }
    for (Path file : List.of(layout.jar(), layout.script())) {
      if (Files.exists(file)) {
        crc.update(Files.readAllBytes(file));
      }
    }
    return Long.toHexString(crc.getValue()).getBytes(UTF_8);
  }

  private static InputStream client() {
    return requireNonNull(
        Launchers.class.getResourceAsStream("client.jar"), "client.jar is not built");
  }

  private static void add(ZipOutputStream out, String name, byte[] content, int method)
      throws IOException {
    CRC32 crc = new CRC32();
    crc.update(content);
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(TIME);
    entry.setMethod(method);
    entry.setSize(content.length);
    entry.setCrc(crc.getValue());
    out.putNextEntry(entry);
    out.write(content);
  }

  private static byte[] script(ZipFile jar, String name, LauncherPin pin, String entry)
      throws IOException {
    return new String(read(jar, SCRIPTS + name), UTF_8)
        .replace("@KEEP_VARIABLES@", new String(read(jar, SCRIPTS + "keep-variables.sh"), UTF_8))
        .replace("@ENTRY@", entry)
        .replace("@APP@", pin.app())
        .replace("@CACHE_FOLDER@", pin.cacheFolder())
        .getBytes(UTF_8);
  }

  private static void update(Path file, byte[] content, AtomicFiles.Access access)
      throws IOException {
    if (Files.isDirectory(file)) {
      throw Failure.usage(
          "the launcher needs the name " + file + ", which is a folder.",
          "Give --out another folder.");
    }
    if (!Files.exists(file)
        || Files.size(file) != content.length
        || (access == AtomicFiles.Access.PROGRAM && !Files.isExecutable(file))
        || !Arrays.equals(Files.readAllBytes(file), content)) {
      AtomicFiles.write(file, content, access);
    }
  }
}

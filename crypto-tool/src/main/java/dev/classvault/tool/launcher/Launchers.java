package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.tool.vault.Vault;
import dev.classvault.tool.work.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Makes launchers from the client jar that this module carries. Same pin, same bytes. */
public final class Launchers {
  private static final String SCRIPTS = "dev/classvault/client/";
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private Launchers() {}

  /** Opens the store, if it is needed. */
  public interface StoreAccess {
    Vault open() throws IOException;
  }

  /** As {@link #write(LauncherPin, Path)}, for a publisher who may have a store. */
  public static LauncherLayout write(LauncherPin pin, StoreAccess store, Path folder)
      throws IOException {
    return write(pin, folder);
  }

  /** Files that are right already are left alone, and others replaced by rename. */
  public static LauncherLayout write(LauncherPin pin, Path folder) throws IOException {
    Map<String, String> scripts = new HashMap<>();
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(client());
        ZipOutputStream out = new ZipOutputStream(jar)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        byte[] content = in.readAllBytes();
        add(out, entry.getName(), content, entry.getMethod());
        if (entry.getName().startsWith(SCRIPTS + "start.")) {
          scripts.put(entry.getName(), new String(content, UTF_8));
        }
      }
      add(out, LauncherPin.ENTRY, pin.encode(), ZipEntry.STORED);
    }
    LauncherLayout layout = new LauncherLayout(folder, pin.app());
    update(layout.jar(), jar.toByteArray(), Disk.Access.EVERYONE);
    update(layout.script(), script(scripts, "start.sh", pin), Disk.Access.PROGRAM);
    update(layout.windowsScript(), script(scripts, "start.cmd", pin), Disk.Access.EVERYONE);
    return layout;
  }

  /**
   * As {@link #write}, for a folder that is written at every run. A checksum of the source and the
   * files, kept beside them, spares it the compressing while neither has changed.
   */
  public static LauncherLayout keep(LauncherPin pin, Path folder) throws IOException {
    LauncherLayout layout = new LauncherLayout(folder, pin.app());
    Path stamp = folder.resolve(".checksum");
    if (!Files.exists(stamp) || !Arrays.equals(Files.readAllBytes(stamp), checksum(pin, layout))) {
      write(pin, folder);
      Disk.write(stamp, checksum(pin, layout), Disk.Access.OWNER);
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

  private static byte[] script(Map<String, String> scripts, String name, LauncherPin pin) {
    return requireNonNull(scripts.get(SCRIPTS + name), name)
        .replace("@APP@", pin.app())
        .replace("@CACHE_FOLDER@", pin.cacheFolder())
        .getBytes(UTF_8);
  }

  private static void update(Path file, byte[] content, Disk.Access access) throws IOException {
    if (Files.isDirectory(file)) {
      throw Failure.usage(
          "the launcher needs the name " + file + ", which is a folder.",
          "Give --out another folder.");
    }
    if (!Files.exists(file)
        || Files.size(file) != content.length
        || (access == Disk.Access.PROGRAM && !Files.isExecutable(file))
        || !Arrays.equals(Files.readAllBytes(file), content)) {
      Disk.write(file, content, access);
    }
  }
}

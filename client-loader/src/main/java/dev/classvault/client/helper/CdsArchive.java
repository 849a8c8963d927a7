package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.proto.crypto.Hash;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The class data sharing archive for one Java, launcher, release and order of use, whether or not
 * it exists yet. Beside it lies a note: its checksum once it is built, or that it is of no use
 * here.
 *
 * @param layout the JVM options that an archive must be made with to fit; empty if the customer's
 *     options rule out an archive of ours
 */
public record CdsArchive(AppCache cache, File file, List<String> layout) {
  private static final String ENDING = ".jsa";
  private static final byte[] USELESS = "useless".getBytes(US_ASCII);
  private static final long RETRY_MILLIS = TimeUnit.DAYS.toMillis(1);

  /** Enough for two Javas or licenses in turn, and the archive that is being replaced. */
  private static final int KEPT = 3;

  private static final int LONGEST_DUMP_MINUTES = 10;

  public static CdsArchive of(
      AppCache cache, File launcher, String releaseId, int uses, RunningJvm jvm) {
    List<String> layout = jvm.cdsLayout();
    String identity =
        RunningJvm.identity()
            + layout
            + launcher
            + launcher.lastModified()
            + " "
            + releaseId
            + uses;
    return new CdsArchive(
        cache, cache.file("cds/" + Hash.of(identity.getBytes(UTF_8)).prefix(16) + ENDING), layout);
  }

  private static File note(File archive) {
    return new File(archive + ".note");
  }

  public boolean isWanted() {
    File note = note(file);
    return !layout.isEmpty()
        && !file.exists()
        && !(note.length() == USELESS.length
            && System.currentTimeMillis() - note.lastModified() < RETRY_MILLIS);
  }

  /**
   * The archive for the next launch: this one, or until it exists the one in use, if that works.
   */
  public @Nullable File best(RunningJvm jvm) {
    if (layout.isEmpty()) {
      return null;
    }
    File inUse = jvm.archive();
    boolean works = jvm.hasMappedArchive();
    if (file.equals(inUse) && !works) {
      // A damaged one is built again. An intact one that this JVM refuses would only be refused
      // again.
      if (Arrays.equals(checksum(), AppCache.read(note(file), 64))) {
        cache.write(note(file), USELESS);
      }
      file.delete();
    }
    return file.exists() ? file : works && inUse != null && inUse.exists() ? inUse : null;
  }

  private byte[] checksum() {
    try (InputStream in = new FileInputStream(file)) {
      return Hash.of(in).bytes();
    } catch (IOException e) {
      return new byte[0];
    }
  }

  /** One background process runs at a time, so each reuses the names that a killed one left. */
  File scratch(String name) {
    return cache.withParent(new File(file.getParentFile(), AppCache.TEMPORARY + name));
  }

  void build(ClassList classes, File launcher) throws IOException {
    File list = Files.write(scratch("list").toPath(), classes.lines()).toFile();
    File dump = scratch("dump");
    List<String> options = new ArrayList<>(layout);
    Collections.addAll(
        options,
        "-Xshare:dump",
        "-cp",
        launcher.getPath(),
        "-XX:SharedClassListFile=" + list,
        RunningJvm.ARCHIVE_OPTION + dump);
    Process process =
        ChildJvm.helper(options)
            .directory(file.getParentFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      boolean built =
          process.waitFor(LONGEST_DUMP_MINUTES, TimeUnit.MINUTES)
              && process.exitValue() == 0
              && dump.setWritable(true)
              && dump.renameTo(file);
      cache.write(note(file), built ? checksum() : USELESS);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      process.destroyForcibly();
      deleteAllButNewest();
    }
  }

  private void deleteAllButNewest() {
    List<File> files = new ArrayList<>(AppCache.list(file.getParentFile()));
    files.stream()
        .filter(other -> other.getName().endsWith(ENDING))
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .limit(KEPT)
        .toList()
        .forEach(kept -> files.removeAll(List.of(kept, note(kept))));
    files.remove(note(file));
    files.forEach(File::delete);
  }
}

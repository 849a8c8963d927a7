package dev.classvault.client.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.client.cache.AppCache;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * One root of an opened release. A failure to read it is the error that the release's listener
 * makes.
 */
public final class RootContent {
  static final String VERSIONS = "META-INF/versions/";

  private final Release release;
  private final int number;
  private final Root root;
  private final Index index;
  private final Block[] blocks;
  private final @Nullable PublicJar publicJar;

  /** The folders of the variants that this Java runs, highest first. */
  private final List<String> versions = new ArrayList<>();

  RootContent(Release release, int number, Root root, Index index, AppCache cache) {
    this.release = release;
    this.number = number;
    this.root = root;
    this.index = index;
    List<Ref> refs = index.blocks();
    blocks = new Block[refs.size()];
    Arrays.setAll(blocks, i -> new Block(refs.get(i)));
    Hash hash = root.publicHash();
    publicJar = hash == null ? null : new PublicJar(release, this, hash, cache);
    for (int java = root.multiRelease() ? JarFile.runtimeVersion().feature() : 0;
        java >= 8;
        java--) {
      if (exact(VERSIONS + java + "/") >= 0) {
        versions.add(VERSIONS + java + "/");
      }
    }
  }

  /** Its place in {@code ReleaseManifest.allRoots}. */
  public int number() {
    return number;
  }

  public Index index() {
    return index;
  }

  List<String> versions() {
    return versions;
  }

  public boolean holdsProvider() {
    return root.holdsProvider();
  }

  /** The original file name, safe in a path and a URL, with ".jar" or ".war" at its end only. */
  public String name() {
    String name = root.name();
    String ending = number == release.manifest().roots().size() ? ".war" : ".jar";
    int length = name.endsWith(ending) ? name.length() - ending.length() : name.length();
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < Math.min(length, 200); i++) {
      char c = name.charAt(i);
      safe.append(
          c < 128 && (Character.isLetterOrDigit(c) || c == '-' || (c == '.' && i > 0)) ? c : '_');
    }
    return safe.toString().replace(".jar", "_jar") + ending;
  }

  /** Where the publisher placed it, relative to the application's folder. */
  public String path() {
    return !root.path().isEmpty()
        ? root.path()
        : root.name().endsWith(".jar") || !wasFolder() ? root.name() : root.name() + ".jar";
  }

  /** Whether it was packed from a folder, on disk or inside an archive. */
  public boolean wasFolder() {
    return !root.name().endsWith(".jar") && !isPublic() && exact(JarFile.MANIFEST_NAME) < 0;
  }

  /** Where {@link #file} will be, unless the cache cannot take it. */
  public File expectedFile() {
    return requireNonNull(publicJar).expectedFile();
  }

  public boolean isPublic() {
    return publicJar != null;
  }

  /** The real jar of a public root, checked against its hash. */
  public File file() {
    return requireNonNull(publicJar).file();
  }

  /** As a jar finds a name: its variant for this Java, itself, or the folder of that name. */
  public @Nullable RootEntry find(String name) {
    int row = -1;
    if (!versions.isEmpty() && !name.isEmpty() && !name.startsWith("META-INF/")) {
      for (int i = 0; row < 0 && i < versions.size(); i++) {
        row = fileOrFolder(versions.get(i) + name);
      }
    }
    row = row < 0 ? fileOrFolder(name) : row;
    return row < 0 ? null : new RootEntry(this, row);
  }

  private int fileOrFolder(String name) {
    int row = exact(name);
    row = row >= 0 || name.endsWith("/") ? row : exact(name + "/");
    return row >= 0 && index.isFolder(row) && !isListedInJar(row) ? -1 : row;
  }

  /** An index lists every folder, but a public jar's URL opens only those that the jar lists. */
  private boolean isListedInJar(int folder) {
    try {
      return publicJar == null || publicJar.has(index.name(folder));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The row with exactly this name, or a negative number. */
  public int exact(String name) {
    return index.find(name.getBytes(UTF_8));
  }

  /** The bytes of a class to define, without a copy where they lie in one block. */
  public ByteSlice classBytes(int row, String className) {
    int size = Math.toIntExact(index.size(row));
    if (publicJar == null && size > 0) {
      int block = index.blockAt(index.offset(row));
      int offset = (int) (index.offset(row) - index.blockStart(block));
      byte[] plain = plain(block, className);
      if (size <= plain.length - offset) {
        return new ByteSlice(plain, offset, size);
      }
    }
    return new ByteSlice(bytes(row), 0, size);
  }

  InputStream open(int row) {
    if (!index.isFolder(row)) {
      release.uses().add(number, row, false);
    }
    byte[] kept = release.blocks().take(UseOrder.use(number, row, false));
    return kept != null ? new ByteArrayInputStream(kept) : stream(row);
  }

  /** A range of the blocks' plain bytes, which for a public root are its jar. */
  public InputStream content(long start, long length) {
    return new ContentStream(this, start, length);
  }

  /** Copies a small entry out of its block or jar, for a read that is to come. */
  public void readAhead(int row) {
    if (release.blocks().mayKeep(index.size(row)) && release.uses().add(number, row, false)) {
      release.blocks().keep(UseOrder.use(number, row, false), bytes(row));
    }
  }

  private byte[] bytes(int row) {
    try (InputStream in = stream(row)) {
      byte[] bytes = new byte[Math.toIntExact(index.size(row))];
      if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
        throw new EOFException("it is cut short");
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private InputStream stream(int row) {
    if (publicJar == null || index.size(row) == 0) {
      return new ContentStream(this, index.offset(row), index.size(row));
    }
    try {
      return publicJar.open(index.name(row));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private Error unreadable(IOException e) {
    return release.unavailable(
        Failure.badData(
            "cannot read " + name() + " in the cache: " + e.getMessage() + ".",
            "Start the application again."));
  }

  /** The block in which a row of a protected root starts. Null if it has none. */
  public @Nullable Block blockOf(int row) {
    return publicJar != null || index.size(row) == 0
        ? null
        : blocks[index.blockAt(index.offset(row))];
  }

  /** The blocks that reading this row needs. */
  public List<Ref> blocksOf(int row) {
    if (publicJar != null) {
      return index.blocks();
    }
    long size = index.size(row);
    return size == 0
        ? List.of()
        : index
            .blocks()
            .subList(
                index.blockAt(index.offset(row)), index.blockAt(index.offset(row) + size - 1) + 1);
  }

  /** Whether reading this row needs no download. */
  public boolean hasArrived(int row) {
    return blocksOf(row).stream().allMatch(release.source()::has);
  }

  byte[] plain(int block, @Nullable String className) {
    try {
      if (!release.isComplete() && blocks[block].plain() == null) {
        release.aboutToRead(this, block);
      }
      return release.blocks().plain(blocks[block], className);
    } catch (Failure e) {
      throw release.unavailable(e);
    }
  }

  void close() {
    Arrays.stream(blocks).forEach(Block::drop);
    if (publicJar != null) {
      publicJar.close();
    }
  }
}

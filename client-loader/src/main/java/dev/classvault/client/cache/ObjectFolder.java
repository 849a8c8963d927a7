package dev.classvault.client.cache;

import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import java.io.File;
import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sealed objects in files named by their hashes: the cache's, or a bundle's. */
public final class ObjectFolder {
  public static final String NAME = "objects";

  private final File folder;
  private final @Nullable AppCache cache;
  private final boolean mustKeep;
  private final Set<String> present = ConcurrentHashMap.newKeySet();

  /** Damaged copies that could not be deleted. */
  private final Set<String> undeletable = ConcurrentHashMap.newKeySet();

  /** What could not be written, for as long as memory allows. */
  private final Map<Hash, SoftReference<byte[]>> unwritten = new ConcurrentHashMap<>();

  private final AtomicLong unwrittenBytes = new AtomicLong();

  /**
   * Lists the folder.
   *
   * @param cache null for a bundle's folder, which is only read
   * @param mustKeep whether a write that fails is a {@code Failure}
   */
  public ObjectFolder(File folder, @Nullable AppCache cache, boolean mustKeep) {
    this.mustKeep = mustKeep;
    this.folder = folder;
    this.cache = cache;
    String[] names = folder.list();
    if (names != null) {
      Collections.addAll(present, names);
    }
  }

  /** Whether there is a copy, perhaps from another process. It may yet prove damaged. */
  public boolean has(Ref ref) {
    String name = ref.hash().toString();
    try (LauncherScope unused = LauncherScope.enter()) {
      if (!present.contains(name) && !undeletable.contains(name) && file(ref).exists()) {
        present.add(name);
      }
    }
    return present.contains(name);
  }

  /** When any process last added an object, in milliseconds since 1970. */
  public long lastAdded() {
    return folder.lastModified();
  }

  /** When the copy was written, in milliseconds since 1970; now, if it is not on disk. */
  public long storedAt(Ref ref) {
    long time = file(ref).lastModified();
    return time > 0 ? time : System.currentTimeMillis();
  }

  /** The copy's bytes, unchecked. */
  public byte @Nullable [] read(Ref ref) {
    SoftReference<byte[]> kept = unwritten.get(ref.hash());
    return kept != null ? kept.get() : AppCache.read(file(ref), ref.sealedLength());
  }

  public byte @Nullable [] readIntact(Ref ref) {
    byte[] sealed = read(ref);
    return sealed != null && ref.proves(sealed) ? sealed : null;
  }

  /** Keeps bytes that {@link Ref#proves}. */
  public void put(Ref ref, byte[] sealed) {
    if (cache == null || !cache.write(file(ref), sealed)) {
      if (cache != null && mustKeep) {
        throw cache.unwritable();
      }
      unwritten.put(ref.hash(), new SoftReference<>(sealed));
      unwrittenBytes.addAndGet(sealed.length);
    } else {
      unwritten.remove(ref.hash());
    }
    present.add(ref.hash().toString());
  }

  public void discard(Ref ref) {
    if (cache == null || !file(ref).delete()) {
      undeletable.add(ref.hash().toString());
    }
    present.remove(ref.hash().toString());
  }

  /** Whether all that was put is on disk. */
  public boolean isDurable() {
    return unwritten.isEmpty();
  }

  /** Whether fetching ahead has become pointless, with neither disk nor memory to keep it in. */
  public boolean isFull() {
    return unwrittenBytes.get() > Runtime.getRuntime().maxMemory() / 4;
  }

  private File file(Ref ref) {
    return new File(folder, ref.hash().toString());
  }
}

package dev.classvault.client.release;

import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.jvm.Promise;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens one release's sealed objects, and replaces a damaged copy with a good one. */
public final class ObjectSource {
  private final ObjectFolder folder;
  private final @Nullable Download download;

  /** With no download, the folder is a bundle. */
  public ObjectSource(ObjectFolder folder, @Nullable Download download) {
    this.folder = folder;
    this.download = download;
  }

  public boolean has(Ref ref) {
    return folder.has(ref);
  }

  /** See {@link ObjectFolder#storedAt}. */
  public long storedAt(Ref ref) {
    return folder.storedAt(ref);
  }

  /** The payload, or null if there is no good copy here. */
  public byte @Nullable [] openLocal(Kind kind, Ref ref) {
    byte[] sealed = folder.read(ref);
    try {
      if (sealed != null) {
        return Sealed.open(kind, ref, sealed);
      }
    } catch (Failure e) {
      if (ref.proves(sealed)) {
        throw e;
      }
    }
    if (folder.has(ref) && !isSound(ref)) {
      folder.discard(ref);
    }
    return null;
  }

  private boolean isSound(Ref ref) {
    byte[] sealed = folder.read(ref);
    return sealed != null && ref.proves(sealed);
  }

  /** The payload, fetched if need be: by this class name if one is given. */
  public byte[] open(Kind kind, Ref ref, @Nullable String className) {
    boolean expected = folder.has(ref);
    byte[] plain = openLocal(kind, ref);
    if (plain != null) {
      return plain;
    }
    String object = kind.noun() + " " + ref.hash().prefix(12);
    if (download == null) {
      throw Failure.badData(
          object + " of the bundle is " + (expected ? "altered." : "missing."),
          "Copy the bundle again, whole.");
    }
    try {
      return Sealed.open(kind, ref, download.now(kind, ref, className));
    } catch (Failure e) {
      if (expected && e instanceof Failure.Unreachable) {
        throw Failure.badData(
            object + " in the cache was altered or deleted, and classvault " + e.problem(),
            e.remedy());
      }
      throw e;
    }
  }

  /** Has the stream bring what is missing of these: before all else, or behind it. */
  public void stream(List<Ref> refs, boolean first) {
    if (download != null) {
      download.stream(refs, first);
    }
  }

  /** Moves these to the front of a running stream. */
  public void hurry(List<Ref> refs) {
    if (download != null) {
      download.hurry(refs);
    }
  }

  /** Waits for an object if the stream is bringing it, and says whether it is here. */
  public boolean awaitQuietly(Ref ref) {
    return folder.has(ref) || (download != null && download.awaitQuietly(ref));
  }

  /** Fetches what is missing of these in bulk, and waits for it. */
  public void bring(Kind kind, List<Ref> refs) {
    stream(refs, true);
    for (Ref ref : refs) {
      if (!awaitQuietly(ref)) {
        Promise<Boolean> stream = download == null ? null : download.drained();
        if (stream != null && stream.isDone()) {
          rethrowOutage(stream);
        }
        open(kind, ref, null);
      }
    }
  }

  /**
   * An outage has had its retries. Of other failures, a single request gives the better account.
   */
  private static void rethrowOutage(Promise<Boolean> stream) {
    try {
      stream.get();
    } catch (Failure e) {
      if (e instanceof Failure.Unreachable) {
        throw e;
      }
    }
  }

  /** Whether the stream ends in that time, for whatever reason. */
  public boolean awaitStream(long millis) {
    return download == null || download.drained().await(millis);
  }

  /** Drops the copies that are damaged, so that they are fetched again. */
  public void scrub(List<Ref> refs) {
    for (Ref ref : refs) {
      if (folder.has(ref) && !isSound(ref)) {
        folder.discard(ref);
      }
    }
  }
}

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
    discardDamaged(List.of(ref));
    return null;
  }

  private boolean isIntact(Ref ref) {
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
      return Sealed.open(kind, ref, download.fetchNow(kind, ref, className));
    } catch (Failure.Unreachable e) {
      if (expected) {
        throw Failure.badData(
            object + " in the cache was altered or deleted, and classvault " + e.problem(),
            e.remedy());
      }
      throw e;
    }
  }

  /** Queues what is missing of these for the stream: at its front, or at its end. */
  public void stream(List<Ref> refs, boolean first) {
    if (download != null) {
      download.stream(refs, first);
    }
  }

  /** Moves these to the front of a running stream. */
  public void prioritize(List<Ref> refs) {
    if (download != null) {
      download.prioritize(refs);
    }
  }

  /** Waits for an object if the stream is bringing it, and says whether it is here. */
  public boolean awaitStreamed(Ref ref) {
    return folder.has(ref) || (download != null && download.awaitStreamed(ref));
  }

  /** Fetches what is missing of these in bulk, and waits for it. */
  public void fetchAll(Kind kind, List<Ref> refs) {
    stream(refs, true);
    for (Ref ref : refs) {
      if (!awaitStreamed(ref)) {
        Promise<Boolean> stream = download == null ? null : download.drained();
        if (stream != null && stream.isDone()) {
          rethrowOutage(stream);
        }
        open(kind, ref, null);
      }
    }
  }

  /**
   * An outage has had its retries. For any other failure, a single request gives the clearer
   * message.
   */
  private static void rethrowOutage(Promise<Boolean> stream) {
    try {
      stream.get();
    } catch (Failure.BadData | Failure.Refused | Failure.SetUp e) {
      // The caller asks for the object by itself.
    }
  }

  /** Whether the stream ends in that time, for whatever reason. */
  public boolean awaitStream(long millis) {
    return download == null || download.drained().await(millis);
  }

  /** Drops the copies that are damaged, so that they are fetched again. */
  public void discardDamaged(List<Ref> refs) {
    for (Ref ref : refs) {
      if (folder.has(ref) && !isIntact(ref)) {
        folder.discard(ref);
      }
    }
  }
}

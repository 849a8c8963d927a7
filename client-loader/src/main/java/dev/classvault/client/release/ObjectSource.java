package dev.classvault.client.release;

import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a release's encrypted objects from a bundle. A {@link Download} also fetches them. */
public class ObjectSource {
  final ObjectFolder folder;

  public ObjectSource(ObjectFolder folder) {
    this.folder = folder;
  }

  public final boolean has(Ref ref) {
    return folder.has(ref);
  }

  /** The plaintext, or null if there is no intact copy here. */
  final byte @Nullable [] openLocal(Kind kind, Ref ref) {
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

  /** Drops the copies that are damaged, so that they are fetched again. */
  public final void discardDamaged(List<Ref> refs) {
    for (Ref ref : refs) {
      if (has(ref) && folder.readIntact(ref) == null) {
        folder.discard(ref);
      }
    }
  }

  /** The plaintext, fetched if need be: by this class name if one is given. */
  final byte[] open(Kind kind, Ref ref, @Nullable String className) {
    boolean expected = has(ref);
    byte[] plain = openLocal(kind, ref);
    return plain != null ? plain : Sealed.open(kind, ref, fetch(kind, ref, className, expected));
  }

  /** Fetches one object ahead of the stream. If it was {@code expected}, its copy was damaged. */
  byte[] fetch(Kind kind, Ref ref, @Nullable String className, boolean expected) {
    throw Failure.badData(
        describe(kind, ref) + " of the bundle is " + (expected ? "altered." : "missing."),
        "Copy the bundle again, whole.");
  }

  static String describe(Kind kind, Ref ref) {
    return kind.noun() + " " + ref.hash().prefix(12);
  }

  /** Fetches what is missing of these in bulk, and waits for it. */
  public final void fetchAll(Kind kind, List<Ref> refs) {
    stream(refs, true);
    for (Ref ref : refs) {
      if (!awaitStreamed(ref)) {
        rethrowOutage();
        open(kind, ref, null);
      }
    }
  }

  /** Queues what is missing of these for the stream, in this order: at its front, or at its end. */
  public void stream(List<Ref> refs, boolean first) {}

  /** Moves those that are queued to the front. */
  void prioritize(List<Ref> refs) {}

  /** Waits for an object if the stream is bringing it, and says whether it is here. */
  public boolean awaitStreamed(Ref ref) {
    return has(ref);
  }

  /** Whether the stream ends in that time, for whatever reason. */
  public boolean awaitStream(long millis) {
    return true;
  }

  /**
   * Throws the outage that stopped the stream, since a single request would only repeat the wait.
   */
  void rethrowOutage() {}
}

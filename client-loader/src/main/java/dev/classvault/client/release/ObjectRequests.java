package dev.classvault.client.release;

import dev.classvault.client.transport.RefusalException;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.client.transport.Servers;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The requests for one release's objects. What they hand on has passed its hash check. */
public final class ObjectRequests {
  /** The admission's part in a request that gives no result. */
  public interface Listener extends Servers.RefusalCheck {
    /** Locks the cache, and explains why. */
    Failure refused(Refusal refusal);

    /** No server could supply an object of this release. */
    void failed(String release);
  }

  /** For this long after an outage has had all its retries, other requests get only a few. */
  private static final long OUTAGE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Servers servers;
  private final String app;
  private final String release;
  private final Listener listener;
  private volatile long briefUntil = System.nanoTime();

  public ObjectRequests(Servers servers, String app, String release, Listener listener) {
    this.servers = servers;
    this.app = app;
    this.release = release;
    this.listener = listener;
  }

  String releaseId() {
    return release;
  }

  boolean isClosed() {
    return servers.isClosed();
  }

  /** One object, by the name of a class in it if there is one. */
  byte[] one(Kind kind, Ref ref, @Nullable String className) {
    String path =
        className == null
            ? Protocol.block(app, release, ref.hash())
            : Protocol.classByName(app, release, className, ref.hash());
    return call(
        path,
        new byte[0],
        body -> {
          byte[] sealed = body.readNBytes(ref.sealedLength() + 1);
          if (!ref.proves(sealed)) {
            throw Sealed.mismatch(kind, ref.hash());
          }
          return sealed;
        });
  }

  /** Hands on each object as it arrives, and stops at one that is wrong. A retry resumes. */
  void many(List<Ref> refs, BiConsumer<Ref, byte[]> receiver) {
    Deque<Ref> left = new ArrayDeque<>(refs);
    while (!left.isEmpty()) {
      ByteBuffer hashes = ByteBuffer.allocate(left.size() * Hash.LENGTH);
      left.forEach(ref -> hashes.put(ref.hash().bytes()));
      call(
          Protocol.blocks(app, release),
          hashes.array(),
          body -> receive(new DataInputStream(body), left, receiver));
    }
  }

  private static boolean receive(
      DataInputStream body, Deque<Ref> left, BiConsumer<Ref, byte[]> receiver) throws IOException {
    int asked = left.size();
    try {
      while (!left.isEmpty()) {
        Ref ref = left.getFirst();
        int length = body.readInt();
        if (length == 0) {
          throw Servers.missingObject();
        }
        byte[] sealed = new byte[length == ref.sealedLength() ? length : 0];
        body.readFully(sealed);
        if (!ref.proves(sealed)) {
          throw Sealed.mismatch(Kind.BLOCK, ref.hash());
        }
        receiver.accept(ref, sealed);
        left.removeFirst();
      }
      return true;
    } catch (IOException | Failure e) {
      if (left.size() < asked) {
        // The rest is asked for with a new deadline.
        return false;
      }
      throw e;
    }
  }

  private <T> T call(String path, byte[] body, Servers.Reader<T> reader) {
    boolean brief = System.nanoTime() - briefUntil < 0;
    try {
      RetryPolicy policy = brief ? RetryPolicy.BRIEF : RetryPolicy.FULL;
      return servers.call(path, body, policy, false, reader, listener);
    } catch (RefusalException e) {
      throw listener.refused(e.refusal());
    } catch (Failure e) {
      listener.failed(release);
      if (!brief && e instanceof Failure.Unreachable) {
        briefUntil = System.nanoTime() + OUTAGE_NANOS;
      }
      throw e;
    }
  }
}

package dev.classvault.client.admission;

import dev.classvault.client.admission.ResponseVerifier.Admitted;
import dev.classvault.client.transport.Deadline;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.client.transport.RefusalException;
import dev.classvault.client.transport.Servers;
import dev.classvault.client.jvm.Task;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.wire.Limits;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Asks the servers for a launch, on its own thread, while the cache is being opened. */
final class LaunchRequest extends Task<Admitted>
    implements Servers.Reader<Admitted>, Servers.RefusalCheck {
  /** Past the patience, for a response that never ends or a name that never resolves. */
  private static final int MARGIN_MILLIS = 200;

  private final Servers servers;
  private final String path;
  private final Deadline deadline;
  private final ResponseVerifier verifier;

  /** One server's refusal, which stands if the wait for another's answer is given up. */
  private volatile @Nullable Refusal refusal;

  LaunchRequest(Servers servers, String path, RetryPolicy patience, ResponseVerifier verifier) {
    this.verifier = verifier;
    this.servers = servers;
    this.path = path;
    this.deadline = new Deadline(patience);
  }

  @Override
  protected Admitted work() {
    return servers.call(path, null, deadline, this, this);
  }

  @Override
  public Admitted read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Limits.LAUNCH_BYTES + 1);
    if (bytes.length > Limits.LAUNCH_BYTES) {
      throw new IOException("the answer is longer than any launch response");
    }
    return verifier.verify(LaunchResponse.decode(bytes));
  }

  @Override
  public void verify(Refusal offered) {
    verifier.verify(offered);
    refusal = offered;
  }

  /** The response, or {@code RefusalException}, or a {@code Failure}, within the patience. */
  Admitted answer() {
    while (!await(deadline.leftMillis() + MARGIN_MILLIS)) {
      if (deadline.leftMillis() + MARGIN_MILLIS <= 0) {
        Refusal standing = refusal;
        throw standing != null ? new RefusalException(standing) : servers.silent();
      }
    }
    return get();
  }
}

package dev.classvault.client.admit;

import dev.classvault.client.admit.ResponseVerifier.Admitted;
import dev.classvault.client.net.Deadline;
import dev.classvault.client.net.Patience;
import dev.classvault.client.net.Refused;
import dev.classvault.client.net.Servers;
import dev.classvault.client.process.Task;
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

  LaunchRequest(Servers servers, String path, Patience patience, ResponseVerifier verifier) {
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

  /** The response, or {@code Refused}, or a {@code Failure}, within the patience. */
  Admitted answer() {
    while (!await(deadline.leftMillis() + MARGIN_MILLIS)) {
      if (deadline.leftMillis() + MARGIN_MILLIS <= 0) {
        Refusal standing = refusal;
        throw standing != null ? new Refused(standing) : servers.silent();
      }
    }
    return get();
  }
}

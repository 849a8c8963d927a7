package dev.classvault.client.admit;

import dev.classvault.client.net.Deadline;
import dev.classvault.client.net.Patience;
import dev.classvault.client.net.Servers;
import dev.classvault.client.process.Task;
import dev.classvault.proto.layout.Limits;
import dev.classvault.proto.protocol.Launch;
import java.io.IOException;
import java.io.InputStream;

/** Asks the server for a launch, on its own thread, while the cache is being opened. */
final class LaunchRequest extends Task<Launch> implements Servers.Reader<Launch> {
  /** Past the patience, for a response that never ends or a name that never resolves. */
  private static final int MARGIN_MILLIS = 200;

  private final Servers servers;
  private final String path;
  private final Deadline deadline;

  LaunchRequest(Servers servers, String path, Patience patience) {
    this.servers = servers;
    this.path = path;
    this.deadline = new Deadline(patience);
  }

  @Override
  protected Launch work() {
    return servers.call(path, null, deadline, this);
  }

  @Override
  public Launch read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Limits.LAUNCH_BYTES + 1);
    if (bytes.length > Limits.LAUNCH_BYTES) {
      throw new IOException("the answer is longer than any launch response");
    }
    return Launch.decode(bytes);
  }

  /** The response, or {@code Refused}, or a {@code Failure}, within the patience. */
  Launch answer() {
    while (!await(deadline.leftMillis() + MARGIN_MILLIS)) {
      if (deadline.leftMillis() + MARGIN_MILLIS <= 0) {
        throw servers.silent();
      }
    }
    return get();
  }
}

package dev.classvault.proto.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** The publisher's keys for one app. All derive from one master secret and the app's name. */
public final class AppSecret {
  private final Secret secret;

  public AppSecret(Secret master, String app) {
    this.secret = master.derive("app", app.getBytes(UTF_8));
  }

  /** The secret from which block and index keys derive. It never leaves the publisher. */
  public Secret content() {
    return secret.derive("content");
  }

  /** The salt of the name tables' hashes. The server reads it from the catalog. */
  public Secret nameSalt() {
    return secret.derive("name salt");
  }

  public Secret epochKey(int epoch) {
    return secret.derive("epoch", ByteBuffer.allocate(4).putInt(epoch).array());
  }

  /** The keys of epochs 1 to {@code last}. */
  public List<Secret> epochKeys(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(this::epochKey).toList();
  }
}

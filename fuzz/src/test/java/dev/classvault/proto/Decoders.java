package dev.classvault.proto;

import dev.classvault.common.failure.Failure;
import java.util.List;
import java.util.function.Consumer;

/** What every decoder owes to any input. */
public final class Decoders {
  private Decoders() {}

  /** Each takes the bytes or throws a failure, which {@code check} then sees. */
  public static void decodeOrFailCleanly(
      List<Consumer<byte[]>> decoders, byte[] bytes, Consumer<Failure> check) {
    for (Consumer<byte[]> decoder : decoders) {
      try {
        decoder.accept(bytes == null ? new byte[0] : bytes);
      } catch (Failure e) {
        check.accept(e);
      }
    }
  }
}

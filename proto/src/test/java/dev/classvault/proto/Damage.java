package dev.classvault.proto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Secret;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Every way to damage an object by one fault. */
public final class Damage {
  private Damage() {}

  /** Each flipped bit, each truncation, and an appended byte. */
  public static List<byte[]> all(byte[] object) {
    List<byte[]> damaged = new ArrayList<>();
    for (int bit = 0; bit < 8 * object.length; bit++) {
      byte[] flipped = object.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      damaged.add(flipped);
    }
    for (int length = 0; length < object.length; length++) {
      damaged.add(Arrays.copyOf(object, length));
    }
    damaged.add(Arrays.copyOf(object, object.length + 1));
    return damaged;
  }

  public static void assertAllRefused(byte[] object, Consumer<byte[]> reader) {
    reader.accept(object);
    for (byte[] damaged : all(object)) {
      assertThatThrownBy(() -> reader.accept(damaged))
          .isInstanceOfSatisfying(
              Failure.class, e -> assertThat(e.exitCode()).isEqualTo(Failure.BAD_DATA));
    }
  }

  /** A fixed secret. */
  public static Secret secret(int seed) {
    byte[] bytes = new byte[Secret.LENGTH];
    Arrays.fill(bytes, (byte) seed);
    return new Secret(bytes);
  }
}

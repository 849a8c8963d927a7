package dev.classvault.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.protocol.Protocol;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A request's path: nothing that could steer an object's name comes out of it. */
class PathFuzz {
  private static final String RELEASE = "0123456789abcdef";
  private static final Hash BLOCK = Hash.of(new byte[0]);

  static Stream<String> seeds() {
    return Stream.of(
            Protocol.launch("shop", RELEASE),
            Protocol.block("shop", RELEASE, BLOCK),
            Protocol.blocks("shop", RELEASE),
            Protocol.classByName("shop", RELEASE, "a.B$C", BLOCK))
        .map(path -> path.substring(Protocol.APPS.length()));
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesSafeNamesOnly(String input) {
    String text = input == null ? "" : new String(input.getBytes(UTF_8), UTF_8);
    RequestPath route = RequestPath.parse(text);
    if (route.app() != null) {
      assertThat(route.app()).doesNotStartWith(".").doesNotContain("/", "\\", "%", "\0");
    }
    if (route.release() != null) {
      assertThat(HexFormat.of().parseHex(route.release())).hasSize(8);
    }

    String asked = Protocol.classByName("shop", RELEASE, text, BLOCK);
    assertThat(RequestPath.parse(asked.substring(Protocol.APPS.length())).className())
        .isEqualTo(text);
  }
}

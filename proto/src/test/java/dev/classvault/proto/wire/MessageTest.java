package dev.classvault.proto.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.Damage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the class that codegen generates from sample.proto with protoc's own. */
class MessageTest {
  private static final Reference.Sample FULL =
      Reference.Sample.newBuilder()
          .setLast("株式会社")
          .setFlag(true)
          .setSmall(Integer.MAX_VALUE)
          .setLarge(Long.MAX_VALUE)
          .setData(ByteString.copyFromUtf8("data"))
          .setColour(Reference.Sample.Colour.RED)
          .setMaybeText("")
          .setMaybeData(ByteString.EMPTY)
          .setPart(Reference.Sample.Part.getDefaultInstance())
          .addParts(Reference.Sample.Part.newBuilder().setName("a"))
          .addAllTexts(List.of("", "b"))
          .addBlobs(ByteString.EMPTY)
          .addAllUnsigned(List.of(0L, -1L))
          .addAllSigned(List.of(Long.MIN_VALUE, 1L))
          .build();

  private static SampleMessage parse(byte[] encoded) {
    return Message.parse(new SampleMessage(), encoded);
  }

  @Test
  void everyKindOfFieldIsReadAndWrittenAsProtocDoes() {
    SampleMessage read = parse(FULL.toByteArray());
    assertThat(read.unknownFields.isEmpty()).isTrue();
    assertThat(List.of(read.last, read.flag, read.small, read.large, read.colour, read.maybeText))
        .containsExactly(
            "株式会社", true, Integer.MAX_VALUE, Long.MAX_VALUE, SampleMessage.COLOUR_RED, "");
    assertThat(read.data).asString().isEqualTo("data");
    assertThat(read.parts.get(0).name).isEqualTo("a");
    assertThat(read.texts).containsExactly("", "b");
    assertThat(read.unsigned).containsExactly(0, -1);
    assertThat(read.signed).containsExactly(Long.MIN_VALUE, 1);
    assertThat(read.encode()).isEqualTo(FULL.toByteArray());
  }

  @Test
  void absentFieldsAreNullOrDefaultAndAreNotWritten() {
    SampleMessage read = parse(new byte[0]);
    assertThat(Arrays.asList(read.maybeText, read.maybeData, read.part)).containsOnlyNulls();
    assertThat(read.encode()).isEmpty();
  }

  @Test
  void columnsOfAnyLengthMatchProtoc() {
    Random random = new Random(1);
    for (int length = 0; length < 400; length += 7) {
      SampleMessage message = new SampleMessage();
      message.signed = random.longs(length).map(value -> value >> random.nextInt(64)).toArray();
      byte[] reference =
          Reference.Sample.newBuilder()
              .addAllSigned(Arrays.stream(message.signed).boxed().toList())
              .build()
              .toByteArray();
      assertThat(message.encode()).isEqualTo(reference);
      assertThat(parse(reference).signed).isEqualTo(message.signed);
    }
  }

  @Test
  void unknownFieldsOfEveryWireTypeSurviveAChange() throws IOException {
    // Field 20 as varint, 64 bits, bytes, group and 32 bits, inside a part and then at the top.
    String unknown =
        "a00105" + "a1010102030405060708" + "a2010161" + "a3010801a401" + "a50101020304";
    byte[] encoded = HexFormat.of().parseHex("2a1d" + unknown + unknown);
    SampleMessage message = parse(encoded);
    message.small = 2;
    message.part.name = "changed";

    Reference.Sample before = Reference.Sample.parseFrom(encoded);
    assertThat(message.encode())
        .isEqualTo(
            before.toBuilder()
                .setSmall(2)
                .setPart(before.getPart().toBuilder().setName("changed"))
                .build()
                .toByteArray());
    assertThat(HexFormat.of().formatHex(message.encode())).contains(unknown + "7802" + unknown);
  }

  @ParameterizedTest
  @CsvSource({
    "788080808008, out of range",
    "8001ffffffffffffffffff01, out of range",
    "4a0180, cut short",
    "2a05, cut short",
    "00, no message",
    "a401, is malformed",
    "43560306, no message"
  })
  void parseWhenMalformedRefuses(String hex, String cause) {
    assertThatThrownBy(() -> parse(HexFormat.of().parseHex(hex)))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining(cause);
  }

  @Test
  void parseWhenGroupsNestWithoutEndRefuses() {
    byte[] groups = new byte[1 << 20];
    Arrays.fill(groups, (byte) 0x5b);
    assertThatThrownBy(() -> parse(groups)).isInstanceOf(Failure.BadData.class);
  }

  @Test
  void parseWhenDamagedRefusesOrGivesAStableEncoding() {
    for (byte[] damaged : Damage.all(FULL.toByteArray())) {
      byte[] encoded;
      try {
        encoded = parse(damaged).encode();
      } catch (Failure.BadData refused) {
        continue;
      }
      assertThat(parse(encoded).encode()).isEqualTo(encoded);
    }
  }
}

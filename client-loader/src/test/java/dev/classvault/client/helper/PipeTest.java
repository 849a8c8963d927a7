package dev.classvault.client.helper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.transport.Deadline;
import dev.classvault.client.transport.Transport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipeTest {
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(written);

  private DataInputStream firstBytes(int count) {
    return new DataInputStream(new ByteArrayInputStream(written.toByteArray(), 0, count));
  }

  @Test
  void readOfFramesGivesEachAsWritten() throws IOException {
    List<Pipe.Frame> frames = new ArrayList<>();
    for (Pipe.Type type : Pipe.Type.values()) {
      byte[] payload = new byte[100 * frames.size()];
      new Random(frames.size()).nextBytes(payload);
      Pipe.Frame frame = new Pipe.Frame(frames.size(), type, -5, Long.MAX_VALUE, payload);
      frame.write(out);
      frames.add(frame);
    }
    DataInputStream in = firstBytes(written.size());
    for (Pipe.Frame frame : frames) {
      assertThat(Pipe.Frame.read(in)).usingRecursiveComparison().isEqualTo(frame);
    }
    assertThat(in.read()).isEqualTo(-1);
  }

  @Test
  void readOfAFrameCutAnywhereThrowsEof() throws IOException {
    new Pipe.Frame(1, Pipe.Type.DATA, 2, 3, new byte[] {4, 5}).write(out);
    assertThat(Pipe.Frame.read(firstBytes(written.size())).payload()).containsExactly(4, 5);
    for (int length = 0; length < written.size(); length++) {
      DataInputStream in = firstBytes(length);
      assertThatThrownBy(() -> Pipe.Frame.read(in)).isInstanceOf(EOFException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readOfACallGivesItsRequestAndDeadline(boolean strict) throws IOException {
    Transport.Request request =
        new Transport.Request(
            "https://größe.invalid", new byte[] {1}, "Bearer a", "/b?c=d", new byte[] {2, 3}, 500);
    Pipe.Call call = new Pipe.Call(7, request, new Deadline(2_300, strict));
    call.write(out);
    assertThat(Pipe.Call.read(firstBytes(written.size())))
        .usingRecursiveComparison()
        .isEqualTo(call);
  }

  @Test
  void writePropertiesPassesOnlyThoseOfTheNetworkAndTheFurtherOnes() throws IOException {
    String password = "größe\n".repeat(20_000);
    RunningJvm jvm =
        RunningJvm.of(
            List.of(), Map.of("https.proxyPassword", password, "shop.password", "private"));
    Pipe.writeProperties(out, jvm, Map.of("further", ""));
    Properties original = System.getProperties();
    Properties received = new Properties();
    System.setProperties(received);
    try {
      Pipe.readIntoSystemProperties(firstBytes(written.size()));
    } finally {
      System.setProperties(original);
    }
    assertThat(received).isEqualTo(Map.of("https.proxyPassword", password, "further", ""));
  }
}

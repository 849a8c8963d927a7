package dev.classvault.proto.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one message, with the bytes that generated code would give if fields come in order. */
public final class Message {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);

  public Message number(int field, long value) {
    try {
      if (value != 0) {
        out.writeUInt64(field, value);
      }
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Message flag(int field, boolean value) {
    return number(field, value ? 1 : 0);
  }

  public Message bytes(int field, byte[] value) {
    return value.length == 0 ? this : present(field, value);
  }

  /** Writes the value even if it is empty: a nested message, or an element of a repeated field. */
  public Message present(int field, byte @Nullable [] value) {
    try {
      if (value != null) {
        out.writeByteArray(field, value);
      }
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Message text(int field, String value) {
    return bytes(field, value.getBytes(UTF_8));
  }

  public Message optionalText(int field, @Nullable String value) {
    return value == null ? this : present(field, value.getBytes(UTF_8));
  }

  public Message texts(int field, List<String> values) {
    for (String value : values) {
      optionalText(field, value);
    }
    return this;
  }

  /** A packed column of unsigned numbers. */
  public Message column(int field, long[] values) {
    Message packed = new Message();
    try {
      for (long value : values) {
        packed.out.writeUInt64NoTag(value);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes(field, packed.encode());
  }

  /** A packed column of the signed differences between neighbours. */
  public Message steps(int field, long[] values) {
    long[] steps = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      steps[i] = CodedOutputStream.encodeZigZag64(values[i] - (i == 0 ? 0 : values[i - 1]));
    }
    return column(field, steps);
  }

  public byte[] encode() {
    try {
      out.flush();
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

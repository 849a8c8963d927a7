package dev.classvault.proto.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One parsed message. An absent field reads as its default; unknown fields are ignored. */
public final class Fields {
  private static final int HIGHEST_FIELD = 15;
  private static final byte[] EMPTY = {};

  private final long[] numbers = new long[HIGHEST_FIELD + 1];
  private final Map<Integer, List<byte[]>> delimited = new HashMap<>();

  public Fields(byte[] message) {
    CodedInputStream in = CodedInputStream.newInstance(message);
    try {
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        int field = WireFormat.getTagFieldNumber(tag);
        int type = WireFormat.getTagWireType(tag);
        if (field <= HIGHEST_FIELD && type == WireFormat.WIRETYPE_VARINT) {
          numbers[field] = in.readUInt64();
        } else if (field <= HIGHEST_FIELD && type == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
          add(field, in.readByteArray());
        } else if (!in.skipField(tag)) {
          throw malformed("a stray end of group");
        }
      }
    } catch (IOException e) {
      throw malformed("it is cut short or is no message");
    }
  }

  private void add(int field, byte[] value) {
    if (!delimited.containsKey(field)) {
      delimited.put(field, new ArrayList<>(1));
    }
    all(field).add(value);
  }

  public static Failure malformed(String what) {
    return Failure.altered("an object is malformed: " + what + ".");
  }

  /** A number from 0 to {@code Long.MAX_VALUE}. */
  public long number(int field) {
    return within(numbers[field], Long.MAX_VALUE);
  }

  public int integer(int field) {
    return (int) within(numbers[field], Integer.MAX_VALUE);
  }

  /** Seconds, at most those from 1970 to the year 10000, so that arithmetic on them is safe. */
  public long seconds(int field) {
    return within(numbers[field], 253_402_300_800L);
  }

  private static long within(long value, long highest) {
    if (value < 0 || value > highest) {
      throw malformed("a number is out of range");
    }
    return value;
  }

  public boolean flag(int field) {
    return numbers[field] != 0;
  }

  public boolean has(int field) {
    return delimited.containsKey(field);
  }

  public List<byte[]> all(int field) {
    return delimited.getOrDefault(field, List.of());
  }

  public byte[] bytes(int field) {
    List<byte[]> values = all(field);
    return values.isEmpty() ? EMPTY : values.get(values.size() - 1);
  }

  public String text(int field) {
    return new String(bytes(field), UTF_8);
  }

  public @Nullable String optionalText(int field) {
    return has(field) ? text(field) : null;
  }

  public List<String> texts(int field) {
    List<String> texts = new ArrayList<>();
    for (byte[] value : all(field)) {
      texts.add(new String(value, UTF_8));
    }
    return texts;
  }

  /** A packed column of unsigned numbers. */
  public long[] column(int field) {
    byte[] packed = bytes(field);
    CodedInputStream in = CodedInputStream.newInstance(packed);
    long[] values = new long[packed.length];
    int count = 0;
    try {
      while (!in.isAtEnd()) {
        values[count++] = in.readRawVarint64();
      }
    } catch (IOException e) {
      throw malformed("a column is cut short");
    }
    return Arrays.copyOf(values, count);
  }

  /** A packed column of signed steps, summed up. */
  public long[] steps(int field) {
    long[] values = column(field);
    long sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += CodedInputStream.decodeZigZag64(values[i]);
      values[i] = sum;
    }
    return values;
  }
}

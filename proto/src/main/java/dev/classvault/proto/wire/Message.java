package dev.classvault.proto.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * The base class of the messages that are generated from classvault.proto. A message is a mutable
 * holder of fields, for one thread; the records of the other packages are the validated values.
 */
public abstract class Message {
  protected static final byte[] NO_BYTES = {};
  protected static final long[] NO_NUMBERS = {};

  private static final int BUFFER_BYTES = 256;

  /** Written after the known fields. */
  public UnknownFields unknownFields = UnknownFields.NONE;

  protected Message() {}

  /**
   * Reads the value that follows a tag. Returns false, and reads nothing, if the tag is unknown.
   */
  protected abstract boolean readField(int tag, CodedInputStream in) throws IOException;

  protected abstract void writeFields(CodedOutputStream out) throws IOException;

  /** Fills a new message from its encoding, and returns it. */
  public static <M extends Message> M parse(M message, byte[] encoded) {
    CodedInputStream in = CodedInputStream.newInstance(encoded);
    ByteArrayOutputStream unknown = new ByteArrayOutputStream(0);
    try {
      while (!in.isAtEnd()) {
        int start = in.getTotalBytesRead();
        int tag = in.readTag();
        if (!message.readField(tag, in)) {
          if (!in.skipField(tag)) {
            throw Decoding.malformed("a stray end of group");
          }
          unknown.write(encoded, start, in.getTotalBytesRead() - start);
        }
      }
    } catch (IOException e) {
      throw Decoding.malformed("it is cut short or is no message");
    }
    if (unknown.size() > 0) {
      message.unknownFields = new UnknownFields(unknown.toByteArray());
    }
    return message;
  }

  /** The same bytes as protoc's own classes would write. */
  public final byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
    try {
      writeFields(out);
      unknownFields.writeTo(out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Reads a {@code uint32}, which must not be negative as an int. */
  protected static int readInt(CodedInputStream in) throws IOException {
    return (int) Decoding.atMost(Integer.MAX_VALUE, in.readUInt64());
  }

  /** Reads a {@code uint64}, which must not be negative as a long. */
  protected static long readLong(CodedInputStream in) throws IOException {
    return Decoding.atMost(Long.MAX_VALUE, in.readUInt64());
  }

  protected static long[] readPackedUnsigned(CodedInputStream in) throws IOException {
    byte[] packed = in.readByteArray();
    CodedInputStream elements = CodedInputStream.newInstance(packed);
    // Each value takes at least one byte.
    long[] values = new long[packed.length];
    int count = 0;
    while (!elements.isAtEnd()) {
      values[count++] = elements.readRawVarint64();
    }
    return Arrays.copyOf(values, count);
  }

  protected static long[] readPackedSigned(CodedInputStream in) throws IOException {
    long[] values = readPackedUnsigned(in);
    for (int i = 0; i < values.length; i++) {
      values[i] = CodedInputStream.decodeZigZag64(values[i]);
    }
    return values;
  }

  /** The coded stream's own method would log a warning for an unpaired surrogate. */
  protected static void writeString(CodedOutputStream out, int field, String value)
      throws IOException {
    out.writeByteArray(field, value.getBytes(UTF_8));
  }

  protected static void writePackedUnsigned(CodedOutputStream out, int field, long[] values)
      throws IOException {
    int length = 0;
    for (long value : values) {
      length += CodedOutputStream.computeUInt64SizeNoTag(value);
    }
    out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
    out.writeUInt32NoTag(length);
    for (long value : values) {
      out.writeUInt64NoTag(value);
    }
  }

  protected static void writePackedSigned(CodedOutputStream out, int field, long[] values)
      throws IOException {
    long[] zigZag = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      zigZag[i] = CodedOutputStream.encodeZigZag64(values[i]);
    }
    writePackedUnsigned(out, field, zigZag);
  }
}

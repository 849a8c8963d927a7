package dev.classvault.proto.wire;

import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a message that this version's schema does not declare, as they were encoded. A
 * record carries them along, so that rewriting it loses nothing that a later version added.
 */
public final class UnknownFields {
  public static final UnknownFields NONE = new UnknownFields(new byte[0]);

  private final byte[] encoded;

  UnknownFields(byte[] encoded) {
    this.encoded = encoded;
  }

  public boolean isEmpty() {
    return encoded.length == 0;
  }

  void writeTo(CodedOutputStream out) throws IOException {
    out.writeRawBytes(encoded);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnknownFields fields && Arrays.equals(encoded, fields.encoded);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(encoded);
  }
}

package dev.classvault.tool.input;

import java.io.IOException;
import java.io.OutputStream;

/** Bytes that can be streamed any number of times. */
public interface ByteSource {
  /** Writes all bytes, and leaves the stream open. */
  void writeTo(OutputStream out) throws IOException;
}

package dev.classvault.client.hooks;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** The methods of {@link FileInputStream} and {@link RandomAccessFile} that use the descriptor. */
public interface StreamCalls {
  int read() throws IOException;

  int read(byte[] buffer) throws IOException;

  int read(byte[] buffer, int offset, int length) throws IOException;

  byte[] readAllBytes() throws IOException;

  byte[] readNBytes(int length) throws IOException;

  @Nullable String readLine() throws IOException;

  long transferTo(OutputStream out) throws IOException;

  long skip(long count) throws IOException;

  int available() throws IOException;

  void seek(long position) throws IOException;

  long getFilePointer() throws IOException;

  long length() throws IOException;
}

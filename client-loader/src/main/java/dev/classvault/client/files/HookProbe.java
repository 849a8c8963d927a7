package dev.classvault.client.files;

import dev.classvault.client.jvm.LauncherScope;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;

/** A tiny virtual file, by which a launch checks that the hooks hold on its JDK. */
final class HookProbe implements JarImage, JarImage.Reader {
  private static final byte[] CONTENT = {1, 2, 3};

  private final File file =
      RootFiles.canonical(new File(System.getProperty("java.home"), "classvault-probe"));

  /** Installs a table that holds this file alone. */
  HookProbe() {
    FileTable table = new FileTable(1, null, null, null);
    table.add(file, this);
    table.run();
  }

  /** Reads this file each way, and an ordinary one through the methods that were native. */
  void check(File ordinary) throws IOException {
    try (LauncherScope unused = LauncherScope.leave();
        InputStream stream = new FileInputStream(file);
        RandomAccessFile random = new RandomAccessFile(file, "r");
        RandomAccessFile real = new RandomAccessFile(ordinary, "r");
        FileChannel channel = FileChannel.open(file.toPath())) {
      random.seek(2);
      real.seek(2);
      ByteBuffer buffer = ByteBuffer.allocate(CONTENT.length);
      channel.read(buffer);
      expect("FileInputStream", Arrays.equals(stream.readAllBytes(), CONTENT));
      expect(
          "RandomAccessFile",
          random.read() == CONTENT[2] && random.getFilePointer() == random.length());
      expect("RandomAccessFile", real.getFilePointer() == 2 && real.length() == ordinary.length());
      expect("FileChannel", Arrays.equals(buffer.array(), CONTENT));
      expect("File", file.isFile() && file.length() == CONTENT.length);
      expect(
          "Files",
          Files.isRegularFile(file.toPath())
              && Files.size(file.toPath().toRealPath()) == CONTENT.length);
    }
  }

  private static void expect(String reader, boolean right) throws IOException {
    if (!right) {
      throw new IOException(reader + " gives wrong answers");
    }
  }

  @Override
  public long length() {
    return CONTENT.length;
  }

  @Override
  public Reader newReader() {
    return this;
  }

  @Override
  public void read(long position, byte[] buffer, int offset, int length) {
    System.arraycopy(CONTENT, (int) position, buffer, offset, length);
  }
}

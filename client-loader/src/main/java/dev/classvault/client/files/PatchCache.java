package dev.classvault.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.jvm.RunningJvm;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Keeps the patched classes of one JDK in the cache, since making them takes longer than all else
 * in a small program's launch. The file's first eight bytes are a checksum of the rest and of the
 * JDK and the launcher that it is for.
 */
record PatchCache(AppCache cache, File launcherJar) {
  private static final int LIMIT = 4 << 20;

  private File file() {
    return cache.file("hooks-" + Runtime.version().feature());
  }

  /** Empty unless the file is intact, and for this JDK and this launcher. */
  List<byte[]> read() {
    List<byte[]> classFiles = new ArrayList<>();
    byte[] stored = AppCache.read(file(), LIMIT);
    if (stored != null && stored.length > Long.BYTES) {
      ByteBuffer in = ByteBuffer.wrap(stored);
      for (boolean intact = in.getLong() == checksum(stored); intact && in.hasRemaining(); ) {
        byte[] classFile = new byte[in.getInt()];
        in.get(classFile);
        classFiles.add(classFile);
      }
    }
    return classFiles;
  }

  void write(List<byte[]> classFiles) {
    int length = Long.BYTES;
    for (byte[] classFile : classFiles) {
      length += Integer.BYTES + classFile.length;
    }
    ByteBuffer out = ByteBuffer.allocate(length).position(Long.BYTES);
    for (byte[] classFile : classFiles) {
      out.putInt(classFile.length).put(classFile);
    }
    cache.write(file(), out.putLong(0, checksum(out.array())).array());
  }

  private long checksum(byte[] stored) {
    String identity =
        RunningJvm.identity() + " " + launcherJar.length() + " " + launcherJar.lastModified();
    CRC32 crc = new CRC32();
    crc.update(identity.getBytes(UTF_8));
    crc.update(stored, Long.BYTES, stored.length - Long.BYTES);
    return crc.getValue();
  }
}

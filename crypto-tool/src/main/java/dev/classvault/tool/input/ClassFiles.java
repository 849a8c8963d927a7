package dev.classvault.tool.input;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Parses class files of any version. */
public final class ClassFiles {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int MAJOR_OFFSET = 6;
  private static final short KNOWN_MAJOR = Opcodes.V25;

  private ClassFiles() {}

  /**
   * Returns null if the bytes are not a class file. The reader may still throw on malformed
   * content.
   */
  public static @Nullable ClassReader reader(byte[] bytes, int offset, int length) {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    if (length < MAJOR_OFFSET + 2 || file.getInt(offset) != MAGIC) {
      return null;
    }
    if (file.getChar(offset + MAJOR_OFFSET) > KNOWN_MAJOR) {
      // ASM rejects newer class-file versions, although the structures read here are stable.
      byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
      return reader(ByteBuffer.wrap(copy).putShort(MAJOR_OFFSET, KNOWN_MAJOR).array(), 0, length);
    }
    try {
      return new ClassReader(bytes, offset, length);
    } catch (RuntimeException e) {
      return null;
    }
  }
}

package dev.classvault.benchmarks.workload;

import dev.classvault.benchmarks.programs.Checksum;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Applications of any size, which print a checksum of their own content. */
public final class GeneratedApp {
  private static final int FIELDS = 12;
  private static final int KIBIBYTE = 1024;

  private GeneratedApp() {}

  /** Generates an application with this many classes and one incompressible resource. */
  public static ToolWorkload application(Path file, int classes, int resourceKibibytes)
      throws IOException {
    SplittableRandom random = new SplittableRandom(classes);
    CRC32 sum = new CRC32();
    try (JarOutputStream jar = Jars.create(file, Checksum.class)) {
      OutputStream content = new CheckedOutputStream(jar, sum);
      for (int number = 0; number < classes; number++) {
        jar.putNextEntry(new JarEntry(Checksum.className(number) + ".class"));
        content.write(classFile(Checksum.className(number), random));
      }
      jar.setLevel(Deflater.NO_COMPRESSION);
      jar.putNextEntry(new JarEntry(Checksum.RESOURCE));
      byte[] piece = new byte[KIBIBYTE];
      for (int written = 0; written < resourceKibibytes; written++) {
        random.nextBytes(piece);
        content.write(piece);
      }
    }
    return new ToolWorkload(
        "generated",
        file,
        List.of(Integer.toString(classes)),
        null,
        Checksum.LABEL + sum.getValue() + "\n");
  }

  private static byte[] classFile(String name, SplittableRandom random) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    for (int field = 0; field < FIELDS; field++) {
      writer.visitField(
          Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
          "CONSTANT_" + field,
          "Ljava/lang/String;",
          null,
          "the value number " + random.nextInt());
    }
    return writer.toByteArray();
  }
}

package dev.classvault.tool.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Builds jars with synthetic classes, which can be parsed but not run. */
public final class Zip {
  public static final long TIME = Instant.parse("2024-05-06T07:08:10Z").toEpochMilli();
  public static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

  private final Map<String, byte[]> entries = new LinkedHashMap<>();
  private final Map<String, String> comments = new HashMap<>();

  /** A runnable jar whose main class is {@code com.example.Main}. */
  public static Zip app(String... attributes) {
    return new Zip()
        .manifest("Main-Class: com.example.Main\n" + String.join("\n", attributes))
        .main("com/example/Main");
  }

  /** A Spring Boot jar or WAR, given its launcher's simple name and where its classes lie. */
  public static Zip boot(String launcher, String top) {
    return new Zip()
        .manifest(
            "Main-Class: org.springframework.boot.loader.launch." + launcher,
            "Start-Class: com.example.Main",
            "Implementation-Version: 7")
        .type("org/springframework/boot/loader/launch/" + launcher)
        .file(
            top + "classes/com/example/Main.class",
            mainClass("com/example/Main", Opcodes.V17, PUBLIC_STATIC));
  }

  public Zip manifest(String... lines) {
    return file(JarFile.MANIFEST_NAME, "Manifest-Version: 1.0\n" + String.join("\n", lines) + "\n");
  }

  public Zip file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  public Zip file(String name, byte[] bytes) {
    entries.put(name, bytes);
    return this;
  }

  public Zip comment(String name, String comment) {
    comments.put(name, comment);
    return this;
  }

  public Zip main(String name) {
    return file(name + ".class", mainClass(name, Opcodes.V17, PUBLIC_STATIC));
  }

  /** Adds a class whose constant pool holds these strings. */
  public Zip type(String name, String... constants) {
    return subtype(name, "java/lang/Object", constants);
  }

  public Zip subtype(String name, String parent, String... constants) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, parent, null);
    Stream.of(constants).forEach(writer::newUTF8);
    return file(name + ".class", writer.toByteArray());
  }

  public static byte[] mainClass(String name, int version, int access) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(version, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    writer.visitMethod(access, "main", "([Ljava/lang/String;)V", null, null);
    return writer.toByteArray();
  }

  public static byte[] noise(long seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  /** Nested jars are stored, as Spring Boot needs them, and all else is deflated. */
  public byte[] bytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        ZipEntry zipped = new ZipEntry(entry.getKey());
        zipped.setTime(TIME);
        zipped.setComment(comments.get(entry.getKey()));
        if (entry.getKey().endsWith(".jar")) {
          zipped.setMethod(ZipEntry.STORED);
          zipped.setSize(entry.getValue().length);
          zipped.setCrc(crc(entry.getValue()));
        }
        zip.putNextEntry(zipped);
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  public static long crc(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }

  public Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes());
  }

  public Path extract(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
      Path file = folder.resolve(entry.getKey());
      Files.createDirectories(file.getParent());
      Files.write(file, entry.getValue());
    }
    return folder;
  }
}

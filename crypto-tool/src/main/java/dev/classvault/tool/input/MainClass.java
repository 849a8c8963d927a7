package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The class that starts the application, found as the Java launcher would find it.
 *
 * @param home the archive that holds it
 */
record MainClass(String name, InputArchive home, int minimumJava) {
  private static final int VERSION_OFFSET = 6;
  private static final int CLASS_TAG = 7;
  private static final int MAJOR_OF_JAVA_0 = 44;

  /** The first Java version that launches instance, non-public and no-argument main methods. */
  private static final int FLEXIBLE_MAIN = 25;

  private static final int SAMPLED = 20;

  private record Found(InputArchive home, ArchiveEntry entry) {}

  /**
   * Finds a main class, and checks that it has a main method.
   *
   * @param boot whether Spring Boot's rules apply, which accept any static main on any Java version
   * @param option the command-line option that names this class, for error messages
   */
  static MainClass find(String name, List<InputArchive> archives, boolean boot, String option)
      throws IOException {
    Found found = lookUp(name.replace('.', '/'), archives);
    if (found == null) {
      throw Failure.badData(
          "the main class " + name + " is in none of the inputs.",
          "Give its fully qualified name with "
              + option
              + ", and the jar or folder that holds it as an input.");
    }
    ClassInfo main = ClassInfo.read(found.entry());
    if (!main.name.replace('/', '.').equals(name)) {
      throw Failure.badData(
          found.entry().name()
              + " in "
              + found.home().name()
              + " holds the class "
              + main.name.replace('/', '.')
              + ".",
          "Give the folder above the top package as the input, and the fully qualified name with "
              + option
              + ".");
    }
    List<ClassInfo> hierarchy = hierarchy(main, archives);
    if (hierarchy.stream().noneMatch(type -> type.anyMain)) {
      throw Failure.badData(
          "the class " + name + " has no main method.",
          "Name a class that has `public static void main(String[])` with " + option + ".");
    }
    boolean classic =
        hierarchy.stream().anyMatch(type -> type.classicMain || (boot && type.staticMain));
    return new MainClass(
        name,
        found.home(),
        classic || main.preview ? main.java : Math.max(main.java, FLEXIBLE_MAIN));
  }

  static boolean isIn(InputArchive archive, String name) {
    return lookUp(name.replace('.', '/'), List.of(archive)) != null;
  }

  /** The entry names of the classes in its constant pool. */
  List<String> references() throws IOException {
    Found found = lookUp(name.replace('.', '/'), List.of(home));
    if (found == null) {
      return List.of();
    }
    byte[] bytes = found.entry().bytes();
    ClassReader reader = requireNonNull(ClassFiles.reader(bytes, 0, bytes.length));
    char[] buffer = new char[reader.getMaxStringLength()];
    List<String> names = new ArrayList<>();
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      if (item > 0 && reader.readByte(item - 1) == CLASS_TAG) {
        names.add(reader.readUTF8(item, buffer) + ".class");
      }
    }
    return names;
  }

  /**
   * A placeholder for a library without a main class. Its minimum Java version is the lowest among
   * a sample of its classes.
   */
  static MainClass none(List<InputArchive> archives) throws IOException {
    for (InputArchive archive : archives) {
      int java = Integer.MAX_VALUE;
      for (ArchiveEntry entry :
          archive.stream().filter(e -> e.isClass() && !e.isVersioned()).limit(SAMPLED).toList()) {
        java = Math.min(java, ClassInfo.read(entry).java);
      }
      if (java < Integer.MAX_VALUE) {
        return new MainClass("", archive, java);
      }
    }
    throw Failure.badData(
        "the inputs hold no class.", "Give the library's jar, or its folder of classes.");
  }

  /** The class and those of its supertypes that are in the archives. */
  private static List<ClassInfo> hierarchy(ClassInfo main, List<InputArchive> archives)
      throws IOException {
    List<ClassInfo> types = new ArrayList<>(List.of(main));
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < types.size() && !types.get(i).classicMain; i++) {
      for (String parent : types.get(i).supertypes) {
        Found found = seen.add(parent) ? lookUp(parent, archives) : null;
        if (found != null) {
          types.add(ClassInfo.read(found.entry()));
        }
      }
    }
    return types;
  }

  /**
   * Finds the base entry of a class, or else its multi-release variant for the lowest Java version.
   */
  private static @Nullable Found lookUp(String internalName, List<InputArchive> archives) {
    String className = internalName.replace('/', '.');
    for (InputArchive archive : archives) {
      ArchiveEntry entry = archive.entries().get(internalName + ".class");
      if (entry == null && archive.isMultiRelease()) {
        entry =
            archive.stream()
                .filter(variant -> variant.isClass() && variant.className().equals(className))
                .min(
                    Comparator.comparing((ArchiveEntry variant) -> variant.name().length())
                        .thenComparing(ArchiveEntry::name))
                .orElse(null);
      }
      if (entry != null) {
        return new Found(archive, entry);
      }
    }
    return null;
  }

  /** What one class file declares. */
  private static final class ClassInfo extends ClassVisitor {
    final List<String> supertypes = new ArrayList<>();
    String name = "";
    int java;
    boolean preview;
    boolean anyMain;
    boolean staticMain;
    boolean classicMain;

    private ClassInfo() {
      super(Opcodes.ASM9);
    }

    static ClassInfo read(ArchiveEntry entry) throws IOException {
      byte[] bytes = entry.bytes();
      ClassReader reader = ClassFiles.reader(bytes, 0, bytes.length);
      ClassInfo declared = new ClassInfo();
      try {
        requireNonNull(reader).accept(declared, ClassReader.SKIP_CODE);
        declared.name = reader.getClassName();
        Stream.ofNullable(reader.getSuperName()).forEach(declared.supertypes::add);
        declared.supertypes.addAll(List.of(reader.getInterfaces()));
      } catch (RuntimeException e) {
        throw Failure.badData(
            entry.name() + " is not a valid class file.", "Build the application again.");
      }
      declared.java = ByteBuffer.wrap(bytes).getChar(VERSION_OFFSET) - MAJOR_OF_JAVA_0;
      declared.preview = ByteBuffer.wrap(bytes).getShort(VERSION_OFFSET - 2) == -1;
      return declared;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String method, String descriptor, String signature, String[] exceptions) {
      boolean takesArguments = descriptor.equals("([Ljava/lang/String;)V");
      if (method.equals("main")
          && (takesArguments || descriptor.equals("()V"))
          && (access & Opcodes.ACC_PRIVATE) == 0) {
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        anyMain = true;
        staticMain |= isStatic;
        classicMain |= isStatic && takesArguments && (access & Opcodes.ACC_PUBLIC) != 0;
      }
      return null;
    }
  }
}

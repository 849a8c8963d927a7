package dev.classvault.client.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the one class that is added to {@code java.base}. Its initialiser defines {@code Hooks}
 * and its interfaces in the boot loader, where the JDK's classes can see them; by reflection that
 * would cost a cold JVM 30 ms. Its methods stand in for the native ones of {@code
 * RandomAccessFile}, by calling what file channels call.
 */
final class SupportClass {
  static final String NAME = "sun/nio/ch/ClassvaultSupport";

  private static final String HOOKS_PACKAGE = "dev/classvault/client/hooks/";
  private static final List<String> HOOK_TYPES =
      List.of("StreamCalls", "FileCalls", "PathCalls", "ListingCalls", "GuardedCalls", "Hooks");
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";
  private static final String DISPATCHER = "sun/nio/ch/FileDispatcherImpl";
  private static final String DESCRIPTOR = Type.getDescriptor(FileDescriptor.class);

  private SupportClass() {}

  static byte[] generate(File launcherJar) throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, NAME, null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    try (JarFile jar = new JarFile(launcherJar, false)) {
      for (String name : HOOK_TYPES) {
        define(
            code, jar.getInputStream(jar.getEntry(HOOKS_PACKAGE + name + ".boot")).readAllBytes());
      }
    }
    code.visitLdcInsn(Type.getType(Object.class));
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, "java/lang/Class", "getModule", "()Ljava/lang/Module;", false);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "jdk/internal/module/Modules",
        "addReadsAllUnnamed",
        "(Ljava/lang/Module;)V",
        false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    addFileMethod(writer, "length", "size");
    addFileMethod(writer, "getFilePointer", "seek");
    return writer.toByteArray();
  }

  private static void define(MethodVisitor code, byte[] classFile) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitLdcInsn(new String(classFile, ISO_8859_1));
    code.visitLdcInsn(ISO_8859_1.name());
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, "java/lang/String", "getBytes", "(Ljava/lang/String;)[B", false);
    code.visitInsn(Opcodes.ICONST_0);
    code.visitLdcInsn(classFile.length);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        UNSAFE,
        "defineClass",
        "(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;",
        false);
    code.visitInsn(Opcodes.POP);
  }

  private static void addFileMethod(ClassWriter writer, String name, String called) {
    MethodVisitor code =
        writer.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, name, "(" + DESCRIPTOR + ")J", null, null);
    code.visitTypeInsn(Opcodes.NEW, DISPATCHER);
    code.visitInsn(Opcodes.DUP);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, DISPATCHER, "<init>", "()V", false);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    boolean seeks = called.equals("seek");
    if (seeks) {
      // A seek to -1 only gives the position.
      code.visitLdcInsn(-1L);
    }
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        DISPATCHER,
        called,
        "(" + DESCRIPTOR + (seeks ? "J)J" : ")J"),
        false);
    code.visitInsn(Opcodes.LRETURN);
    code.visitMaxs(0, 0);
  }
}

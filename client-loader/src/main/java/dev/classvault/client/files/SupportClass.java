package dev.classvault.client.files;

import java.io.FileDescriptor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the one class that is added to {@code java.base}. Its methods stand in for the native
 * ones of {@code RandomAccessFile}, by calling what file channels call.
 */
final class SupportClass {
  static final String NAME = "sun/nio/ch/ClassvaultSupport";

  private static final String DISPATCHER = "sun/nio/ch/FileDispatcherImpl";
  private static final String DESCRIPTOR = Type.getDescriptor(FileDescriptor.class);

  private SupportClass() {}

  static byte[] generate() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, NAME, null, "java/lang/Object", null);
    addFileMethod(writer, "length", "size");
    addFileMethod(writer, "getFilePointer", "seek");
    return writer.toByteArray();
  }

  private static void addFileMethod(ClassWriter writer, String name, String called) {
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    MethodVisitor code = writer.visitMethod(access, name, "(" + DESCRIPTOR + ")J", null, null);
    code.visitTypeInsn(Opcodes.NEW, DISPATCHER);
    code.visitInsn(Opcodes.DUP);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, DISPATCHER, "<init>", "()V", false);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    boolean seeks = called.equals("seek");
    if (seeks) {
      // A seek to -1 only gives the position.
      code.visitLdcInsn(-1L);
    }
    String signature = "(" + DESCRIPTOR + (seeks ? "J)J" : ")J");
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, DISPATCHER, called, signature, false);
    code.visitInsn(Opcodes.LRETURN);
    code.visitMaxs(0, 0);
  }
}

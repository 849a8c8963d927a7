package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The system properties that a main class sets to literals before its first branch. */
final class StartProperties extends ClassVisitor {
  private final Map<String, String> values = new HashMap<>();

  private StartProperties() {
    super(Opcodes.ASM9);
  }

  static Map<String, String> of(Entry mainClass) throws IOException {
    byte[] bytes = mainClass.bytes();
    StartProperties properties = new StartProperties();
    try {
      requireNonNull(ClassFiles.reader(bytes, 0, bytes.length))
          .accept(properties, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (RuntimeException e) {
      // Malformed code is packed as it is, and fails when it is loaded, as from the jar.
      return Map.of();
    }
    return properties.values;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    return method.equals("main") || method.equals("<clinit>") ? new Opening() : null;
  }

  private final class Opening extends MethodVisitor {
    /** The literals since the last instruction that could yield another string. */
    private final List<String> literals = new ArrayList<>();

    private boolean branched;

    Opening() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitLdcInsn(Object value) {
      literals.add(value.toString());
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String descriptor, boolean isInterface) {
      int count = literals.size();
      if (!branched
          && count >= 2
          && owner.equals("java/lang/System")
          && method.equals("setProperty")) {
        values.put(literals.get(count - 2), literals.get(count - 1));
      }
      literals.clear();
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      literals.clear();
    }

    @Override
    public void visitVarInsn(int opcode, int index) {
      literals.clear();
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      literals.clear();
    }

    @Override
    public void visitInsn(int opcode) {
      branched |= opcode == Opcodes.RETURN || opcode == Opcodes.ATHROW;
      literals.clear();
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      branched = true;
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label other, Label... labels) {
      branched = true;
    }

    @Override
    public void visitLookupSwitchInsn(Label other, int[] keys, Label[] labels) {
      branched = true;
    }
  }
}

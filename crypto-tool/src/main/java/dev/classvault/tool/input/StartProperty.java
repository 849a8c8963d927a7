package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The literal that a main class gives a system property before its first branch. */
final class StartProperty extends ClassVisitor {
  private static final List<String> OPENINGS = List.of("<clinit>()V", "main([Ljava/lang/String;)V");

  private final String property;
  private int mentions;
  private @Nullable String value;

  private StartProperty(String property) {
    super(Opcodes.ASM9);
    this.property = property;
  }

  /** Null unless that is the class's only use of the property's name. */
  static @Nullable String valueIn(ArchiveEntry mainClass, String property) throws IOException {
    byte[] bytes = mainClass.bytes();
    StartProperty found = new StartProperty(property);
    try {
      requireNonNull(ClassFiles.reader(bytes, 0, bytes.length))
          .accept(found, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (RuntimeException e) {
      // Malformed code is packed as it is, and fails when it is loaded, as from the jar.
      return null;
    }
    return found.mentions == 1 ? found.value : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    return new Code(OPENINGS.contains(method + descriptor));
  }

  private final class Code extends MethodVisitor {
    /** The literals since the last instruction that could yield another string. */
    private final List<String> literals = new ArrayList<>();

    private boolean mayBeSkipped;

    Code(boolean runsAtStart) {
      super(Opcodes.ASM9);
      mayBeSkipped = !runsAtStart;
    }

    @Override
    public void visitLdcInsn(Object literal) {
      literals.add(literal.toString());
      mentions += literal.equals(property) ? 1 : 0;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String descriptor, boolean isInterface) {
      int count = literals.size();
      if (!mayBeSkipped
          && count >= 2
          && literals.get(count - 2).equals(property)
          && owner.equals("java/lang/System")
          && method.equals("setProperty")) {
        value = literals.get(count - 1);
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
      mayBeSkipped |= opcode == Opcodes.RETURN || opcode == Opcodes.ATHROW;
      literals.clear();
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      mayBeSkipped = true;
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label other, Label... labels) {
      mayBeSkipped = true;
    }

    @Override
    public void visitLookupSwitchInsn(Label other, int[] keys, Label[] labels) {
      mayBeSkipped = true;
    }
  }
}

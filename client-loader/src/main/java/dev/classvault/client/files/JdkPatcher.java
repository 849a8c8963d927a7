package dev.classvault.client.files;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.hooks.FileCalls;
import dev.classvault.client.hooks.GuardedCalls;
import dev.classvault.client.hooks.Hooks;
import dev.classvault.client.hooks.ListingCalls;
import dev.classvault.client.hooks.PathCalls;
import dev.classvault.client.hooks.StreamCalls;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Puts a prologue into the JDK's methods that reach the disk:
 *
 * <pre>{@code
 * FileCalls other = Hooks.installed.file(this);
 * if (other != null) return other.length();
 * }</pre>
 *
 * The interfaces beside {@link Hooks} say which methods. It runs once for each JDK and launcher.
 */
final class JdkPatcher extends ClassVisitor {
  private static final String HOOKS = Type.getInternalName(Hooks.class);
  private static final Type PATH = Type.getType(Path.class);
  private static final Type DESCRIPTOR = Type.getType(FileDescriptor.class);
  private static final Type CHANNEL = Type.getType(FileChannel.class);
  private static final int VERSION_OFFSET = 6;

  /** The bit of {@code RandomAccessFile}'s mode for writing. */
  private static final int O_RDWR = 2;

  /**
   * The methods that may make a file, or need a real folder: their last file or path, or else their
   * receiver.
   */
  private static final Pattern CREATING =
      Pattern.compile(
          "mkdirs?|create(TempFile|NewFile|Directory)|register|renameTo|copy|move|new(Byte|File)Channel");

  /** For each method's name and descriptor, the interface that replaces it. */
  private static final Map<String, Class<?>> REPLACED =
      methodsOf(FileCalls.class, PathCalls.class, ListingCalls.class, GuardedCalls.class);

  private static final Map<String, Class<?>> REPLACED_IN_STREAMS = methodsOf(StreamCalls.class);

  private final Class<?> type;
  private final String owner;

  private JdkPatcher(Class<?> type, ClassWriter writer) {
    super(Opcodes.ASM9, writer);
    this.type = type;
    this.owner = Type.getInternalName(type);
  }

  private static Map<String, Class<?>> methodsOf(Class<?>... interfaces) {
    Map<String, Class<?>> methods = new HashMap<>();
    for (Class<?> calls : interfaces) {
      for (Method method : calls.getDeclaredMethods()) {
        methods.put(method.getName() + Type.getMethodDescriptor(method), calls);
      }
    }
    return methods;
  }

  /** The class file of one of the JDK's classes, patched. */
  static byte[] patch(Class<?> type) throws IOException {
    byte[] original;
    try (InputStream in =
        type.getModule().getResourceAsStream(Type.getInternalName(type) + ".class")) {
      original = requireNonNull(in).readAllBytes();
    }
    // ASM refuses versions newer than itself, and copies all that it does not know as it is.
    short version = ByteBuffer.wrap(original).getShort(VERSION_OFFSET);
    ClassReader reader =
        new ClassReader(
            ByteBuffer.wrap(original).putShort(VERSION_OFFSET, (short) Opcodes.V17).array());
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new JdkPatcher(type, writer), 0);
    return ByteBuffer.wrap(writer.toByteArray()).putShort(VERSION_OFFSET, version).array();
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if (ClassLoader.class.isAssignableFrom(type)) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      return name.equals("loadClass") ? new AfterLoad(next) : next;
    }
    boolean isStream = type.getPackageName().equals("java.io") && type != File.class;
    Class<?> calls = (isStream ? REPLACED_IN_STREAMS : REPLACED).get(name + descriptor);
    boolean opens = isStream && name.equals("open");
    boolean starts =
        type == ProcessBuilder.class && name.equals("start") && (access & Opcodes.ACC_PRIVATE) != 0;
    if ((calls == null && !opens && !starts && !CREATING.matcher(name).matches())
        || (access & Opcodes.ACC_ABSTRACT) != 0) {
      return super.visitMethod(access, name, descriptor, signature, exceptions);
    }
    // Of all its modifiers, a redefinition may change this one.
    Prologue code =
        new Prologue(
            super.visitMethod(
                access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions),
            name,
            descriptor,
            calls,
            (access & Opcodes.ACC_STATIC) != 0 ? 0 : 1);
    if ((access & Opcodes.ACC_NATIVE) != 0) {
      code.replaceNative();
    }
    return code;
  }

  private static void callStatic(
      MethodVisitor code, String owner, String name, Type result, Type... parameters) {
    String descriptor = Type.getMethodDescriptor(result, parameters);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  /** Passes the result of a built-in loader's search through {@link Hooks#afterLoad}. */
  private static final class AfterLoad extends MethodVisitor {
    AfterLoad(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      if (name.equals("loadClassOrNull")) {
        visitVarInsn(Opcodes.ALOAD, 0);
        visitVarInsn(Opcodes.ALOAD, 1);
        Type result = Type.getType(Class.class);
        callStatic(
            this,
            HOOKS,
            "afterLoad",
            result,
            result,
            Type.getType(ClassLoader.class),
            Type.getType(String.class));
      }
    }
  }

  private final class Prologue extends MethodVisitor {
    private final String name;
    private final String descriptor;
    private final @Nullable Class<?> calls;
    private final int firstArgument;

    Prologue(
        MethodVisitor next,
        String name,
        String descriptor,
        @Nullable Class<?> calls,
        int firstArgument) {
      super(Opcodes.ASM9, next);
      this.firstArgument = firstArgument;
      this.name = name;
      this.descriptor = descriptor;
      this.calls = calls;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (CREATING.matcher(name).matches()) {
        announceCreation();
        if (calls != null) {
          askOfEachFile(calls);
        }
      } else if (calls == null && type == ProcessBuilder.class) {
        loadHooks();
        visitVarInsn(Opcodes.ALOAD, 0);
        callHooks("beforeStart", Type.VOID_TYPE, Type.getType(type));
      } else if (calls == null) {
        keepOpenedChannel();
      } else if (calls == StreamCalls.class) {
        visitVarInsn(Opcodes.ALOAD, 0);
        visitFieldInsn(Opcodes.GETFIELD, owner, "channel", CHANNEL.getDescriptor());
        callStatic(this, HOOKS, "stream", Type.getType(calls), CHANNEL);
        delegateUnlessNull(calls);
      } else if (type == System.class) {
        Type manager = Type.getReturnType(descriptor);
        loadHooks();
        visitFieldInsn(Opcodes.GETSTATIC, owner, "security", manager.getDescriptor());
        callHooks("securityManager", Type.getType(calls), manager);
        delegateUnlessNull(calls);
      } else {
        askOfEachFile(calls);
      }
    }

    private void announceCreation() {
      List<Type> arguments = Arrays.asList(Type.getArgumentTypes(descriptor));
      int options = arguments.indexOf(Type.getType(Set.class));
      loadHooks();
      int file =
          firstArgument + arguments.lastIndexOf(type == File.class ? Type.getType(type) : PATH);
      loadOrNull(file);
      loadOrNull(options < 0 ? -1 : firstArgument + options);
      callHooks(
          "beforeCreate", Type.VOID_TYPE, Type.getType(Object.class), Type.getType(Set.class));
    }

    private void loadOrNull(int slot) {
      if (slot < 0) {
        visitInsn(Opcodes.ACONST_NULL);
      } else {
        visitVarInsn(Opcodes.ALOAD, slot);
      }
    }

    /** Asks of the receiver and of each argument that is a file, a path or a channel. */
    private void askOfEachFile(Class<?> replacement) {
      List<Type> operands = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(descriptor)));
      operands.add(0, Path.class.isAssignableFrom(type) ? PATH : Type.getType(type));
      int slot = 0;
      for (Type operand : operands) {
        String question = question(replacement, operand);
        if (question != null) {
          loadHooks();
          visitVarInsn(Opcodes.ALOAD, slot);
          callHooks(question, Type.getType(replacement), operand);
          delegateUnlessNull(replacement);
        }
        slot += operand.getSize();
      }
    }

    /** The method of {@link Hooks} that takes such an operand and returns such a replacement. */
    private @Nullable String question(Class<?> replacement, Type operand) {
      String wanted = Type.getMethodDescriptor(Type.getType(replacement), operand);
      for (Method method : Hooks.class.getDeclaredMethods()) {
        if (Type.getMethodDescriptor(method).equals(wanted)) {
          return method.getName();
        }
      }
      return null;
    }

    private void keepOpenedChannel() {
      loadHooks();
      visitVarInsn(Opcodes.ALOAD, 1);
      if (type == RandomAccessFile.class) {
        visitVarInsn(Opcodes.ILOAD, 2);
        visitIntInsn(Opcodes.BIPUSH, O_RDWR);
        visitInsn(Opcodes.IAND);
        visitInsn(Opcodes.ICONST_1);
        visitInsn(Opcodes.ISHR);
      } else {
        visitInsn(type == FileInputStream.class ? Opcodes.ICONST_0 : Opcodes.ICONST_1);
      }
      callHooks("open", CHANNEL, Type.getType(String.class), Type.BOOLEAN_TYPE);
      Label ordinary = unlessNull();
      visitVarInsn(Opcodes.ALOAD, 0);
      visitInsn(Opcodes.SWAP);
      visitFieldInsn(Opcodes.PUTFIELD, owner, "channel", CHANNEL.getDescriptor());
      visitInsn(Opcodes.RETURN);
      goOn(ordinary);
    }

    private void delegateUnlessNull(Class<?> replacement) {
      Label ordinary = unlessNull();
      int slot = 1;
      for (Type argument : Type.getArgumentTypes(descriptor)) {
        visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
        slot += argument.getSize();
      }
      visitMethodInsn(
          Opcodes.INVOKEINTERFACE, Type.getInternalName(replacement), name, descriptor, true);
      visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
      goOn(ordinary);
    }

    void replaceNative() {
      visitCode();
      visitVarInsn(Opcodes.ALOAD, 0);
      visitFieldInsn(Opcodes.GETFIELD, owner, "fd", DESCRIPTOR.getDescriptor());
      callStatic(this, HOOKS, "checkOpen", DESCRIPTOR, DESCRIPTOR);
      callStatic(this, SupportClass.NAME, name, Type.LONG_TYPE, DESCRIPTOR);
      visitInsn(Opcodes.LRETURN);
      visitMaxs(2, 1);
    }

    private void loadHooks() {
      visitFieldInsn(Opcodes.GETSTATIC, HOOKS, "installed", Type.getDescriptor(Hooks.class));
    }

    private void callHooks(String method, Type result, Type... parameters) {
      String signature = Type.getMethodDescriptor(result, parameters);
      visitMethodInsn(Opcodes.INVOKEVIRTUAL, HOOKS, method, signature, false);
    }

    private Label unlessNull() {
      Label ordinary = new Label();
      visitInsn(Opcodes.DUP);
      visitJumpInsn(Opcodes.IFNULL, ordinary);
      return ordinary;
    }

    private void goOn(Label ordinary) {
      visitLabel(ordinary);
      visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Object"});
      visitInsn(Opcodes.POP);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      int arguments = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
      super.visitMaxs(Math.max(stack, arguments + 3), locals);
    }
  }
}

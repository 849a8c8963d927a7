package dev.classvault.client.jvm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/**
 * A process started through the JDK's native method alone. {@link ProcessBuilder#start} also
 * initialises the common pool and, from Java 21, logging, before the application can configure
 * them. On Java 17 it encodes arguments in {@code file.encoding}, not as the child decodes them.
 */
final class UnixProcess extends Process {
  private static final String JDK_PROCESS = "java.lang.ProcessImpl";

  private final int pid;
  private final FileDescriptor[] pipes = {
    new FileDescriptor(), new FileDescriptor(), new FileDescriptor()
  };
  private final Task<Integer> reaper;

  @SuppressWarnings("EnumOrdinal") // The native method takes it.
  UnixProcess(ProcessBuilder builder) throws ReflectiveOperationException {
    Class<?> bytes = byte[].class;
    Method forkAndExec =
        JdkAccess.method(
            JDK_PROCESS,
            "forkAndExec",
            int.class,
            bytes,
            bytes,
            bytes,
            int.class,
            bytes,
            int.class,
            bytes,
            int[].class,
            boolean.class);
    Method waitFor =
        JdkAccess.method(
            "java.lang.ProcessHandleImpl", "waitForProcessExit0", long.class, boolean.class);
    Object unsafe = JdkAccess.method("jdk.internal.misc.Unsafe", "getUnsafe").invoke(null);
    Object receiver =
        JdkAccess.method("jdk.internal.misc.Unsafe", "allocateInstance", Class.class)
            .invoke(unsafe, forkAndExec.getDeclaringClass());
    int[] variables = new int[1];
    Object environment =
        JdkAccess.method(
                "java.lang.ProcessEnvironment", "toEnvironmentBlock", Map.class, int[].class)
            .invoke(null, builder.environment(), variables);
    List<String> command = builder.command();
    boolean inherits = builder.redirectInput().equals(ProcessBuilder.Redirect.INHERIT);
    int[] descriptors = inherits ? new int[] {0, 1, 2} : new int[] {-1, -1, -1};
    pid =
        (Integer)
            forkAndExec.invoke(
                receiver,
                ((Enum<?>) JdkAccess.field(JDK_PROCESS, "launchMechanism").get(null)).ordinal() + 1,
                ChildJvm.encode(System.getProperty("java.home") + "/lib/jspawnhelper\0"),
                ChildJvm.encode(command.get(0) + "\0"),
                ChildJvm.encode(String.join("\0", command.subList(1, command.size())) + "\0"),
                command.size() - 1,
                environment,
                variables[0],
                null,
                descriptors,
                false);
    for (int i = 0; i < pipes.length && !inherits; i++) {
      JdkAccess.field("java.io.FileDescriptor", "fd").setInt(pipes[i], descriptors[i]);
    }
    reaper =
        Task.start(
            "reaper",
            () -> {
              try {
                return (Integer) waitFor.invoke(null, pid, true);
              } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
              }
            });
  }

  @Override
  public OutputStream getOutputStream() {
    return new BufferedOutputStream(new FileOutputStream(pipes[0]));
  }

  @Override
  public InputStream getInputStream() {
    return new BufferedInputStream(new FileInputStream(pipes[1]));
  }

  @Override
  public InputStream getErrorStream() {
    return new FileInputStream(pipes[2]);
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public int waitFor() {
    return reaper.get();
  }

  @Override
  public int exitValue() {
    if (!reaper.await(0)) {
      throw new IllegalThreadStateException();
    }
    return reaper.get();
  }

  @Override
  public void destroy() {
    ProcessHandle handle = reaper.await(0) ? null : ProcessHandle.of(pid).orElse(null);
    if (handle != null) {
      handle.destroy();
    }
  }
}

package dev.classvault.common.process;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Passes this process's signals to a child, which alone decides what they mean. It uses reflection,
 * as javac warns of every use of the JDK's one signal API. Its monitor guards its fields, so a
 * signal waits for a child that is being started.
 */
final class SignalForwarder implements InvocationHandler, AutoCloseable {
  private static final boolean WINDOWS = File.separatorChar == '\\';
  private static final int WITNESS_MILLIS = 100;

  private final Map<String, Object> replacedHandlers = new HashMap<>();
  private @Nullable Process child;

  /**
   * A process in the same group that does nothing. A terminal sends Ctrl-C to the whole group, so
   * if an INT has ended the witness, the child has had it too.
   */
  private @Nullable Process witness;

  synchronized Process start(ProcessBuilder builder, ChildProcess.Starter starter)
      throws IOException {
    try {
      Object handler =
          Proxy.newProxyInstance(
              null, new Class<?>[] {Class.forName("sun.misc.SignalHandler")}, this);
      for (String name : WINDOWS ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP", "USR1")) {
        replacedHandlers.put(name, handle(name, handler));
      }
    } catch (ReflectiveOperationException e) {
      // Under -Xrs a signal ends this process, and the child follows its parent.
    }
    Process started = starter.start(builder);
    child = started;
    startWitness();
    return started;
  }

  private static Object handle(String name, Object handler) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    return signal
        .getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
  }

  @Override
  public synchronized @Nullable Object invoke(Object proxy, Method method, Object[] signal)
      throws IOException, InterruptedException {
    String name = signal[0].toString().substring("SIG".length());
    if (child == null || (name.equals("INT") && WINDOWS)) {
      return null;
    } else if (name.equals("TERM")) {
      child.destroy();
    } else if (name.equals("INT")
        && witness != null
        && witness.waitFor(WITNESS_MILLIS, TimeUnit.MILLISECONDS)) {
      startWitness();
    } else {
      shell("kill -s " + name + " " + child.pid());
    }
    return null;
  }

  private void startWitness() {
    try {
      // It ends with its input, and so with this process.
      witness = WINDOWS ? null : shell("trap '' HUP USR1 QUIT; read line");
    } catch (IOException noShell) {
      witness = null;
    }
  }

  private static Process shell(String command) throws IOException {
    return new ProcessBuilder("/bin/sh", "-c", command).start();
  }

  @Override
  public synchronized void close() {
    if (witness != null) {
      witness.destroy();
    }
    try {
      for (Map.Entry<String, Object> replaced : replacedHandlers.entrySet()) {
        handle(replaced.getKey(), replaced.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}

package dev.classvault.client.process;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes this process's signals to a child, which alone decides what they mean. */
final class Signals {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private Signals() {}

  /** Through reflection, as javac warns of every use of the JDK's one signal API. */
  static void forward(Outcome<Process> child) {
    for (String name : WINDOWS ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP", "USR1")) {
      try {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object forwarder =
            java.lang.reflect.Proxy.newProxyInstance(
                null, new Class<?>[] {handler}, new Forwarder(name, child));
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), forwarder);
      } catch (ReflectiveOperationException e) {
        // Under -Xrs the signal ends this process, and the child follows its parent.
        return;
      }
    }
  }

  private record Forwarder(String name, Outcome<Process> child) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws IOException {
      // A terminal sends Ctrl-C to its whole foreground group, so the child has had it already.
      if (name.equals("TERM")) {
        child.get().toHandle().destroy();
      } else if (!(name.equals("INT") && Terminal.isInForeground())) {
        new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + child.get().pid()).start();
      }
      return null;
    }
  }
}

package dev.classvault.common.process;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes this process's signals to a child, which alone decides what they mean. */
final class Signals {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Guarded by this, so that a signal waits for a child that is being started. */
  private @Nullable Process child;

  private Signals() {}

  static Process startForwarding(ProcessBuilder builder) throws IOException {
    Signals signals = new Signals();
    synchronized (signals) {
      signals.takeOver();
      signals.child = builder.start();
      return signals.child;
    }
  }

  /** Through reflection, as javac warns of every use of the JDK's one signal API. */
  private void takeOver() {
    for (String name : WINDOWS ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP", "USR1")) {
      try {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object forwarder =
            Proxy.newProxyInstance(null, new Class<?>[] {handler}, new Forwarder(name, this));
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), forwarder);
      } catch (ReflectiveOperationException e) {
        // Under -Xrs the signal ends this process, and the child follows its parent.
        return;
      }
    }
  }

  private synchronized void forward(String name) throws IOException {
    if (child == null) {
      return;
    }
    // A terminal sends Ctrl-C to its whole foreground group, so the child has had it already.
    if (name.equals("TERM")) {
      child.toHandle().destroy();
    } else if (!(name.equals("INT") && Tty.isInForeground())) {
      new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + child.pid()).start();
    }
  }

  private record Forwarder(String name, Signals signals) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws IOException {
      signals.forward(name);
      return null;
    }
  }
}

package dev.classvault.client.launch;

import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.common.failure.Failure;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;

/** The agent that a release's jar named as its Launcher-Agent-Class. */
final class LauncherAgentClass {
  private LauncherAgentClass() {}

  /** Calls {@code agentmain} as the JVM would before {@code main}. */
  static void start(ClassLoader loader, String className) {
    try {
      Class<?> agent = Class.forName(className, false, loader);
      for (int count = 2; count > 0; count--) {
        Class<?>[] types =
            Arrays.copyOf(new Class<?>[] {String.class, Instrumentation.class}, count);
        for (Method method : agent.getDeclaredMethods()) {
          if (method.getName().equals("agentmain")
              && Arrays.equals(method.getParameterTypes(), types)) {
            method.setAccessible(true);
            method.invoke(
                null, Arrays.copyOf(new Object[] {"", JdkAccess.instrumentation()}, count));
            return;
          }
        }
      }
      throw new NoSuchMethodException("agentmain");
    } catch (ReflectiveOperationException e) {
      throw Failure.setUp(
          "the agent "
              + className
              + " did not start: "
              + Objects.requireNonNullElse(e.getCause(), e)
              + ".",
          "Tell the publisher.");
    }
  }
}

package dev.classvault.client.launch;

import dev.classvault.proto.failure.Failure;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The launcher as an agent, on behalf of a release whose jar named a Launcher-Agent-Class. */
public final class Agent {
  private static volatile @Nullable Instrumentation instrumentation;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation given) {
    instrumentation = given;
  }

  /** Calls {@code agentmain} as the JVM would before {@code main}. */
  static void forward(ClassLoader loader, String className) {
    try {
      Class<?> agent = Class.forName(className, false, loader);
      for (int count = 2; count > 0; count--) {
        Class<?>[] types =
            Arrays.copyOf(new Class<?>[] {String.class, Instrumentation.class}, count);
        for (Method method : agent.getDeclaredMethods()) {
          if (method.getName().equals("agentmain")
              && Arrays.equals(method.getParameterTypes(), types)) {
            method.setAccessible(true);
            method.invoke(null, Arrays.copyOf(new Object[] {"", instrumentation}, count));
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

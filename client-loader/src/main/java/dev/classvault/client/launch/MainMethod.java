package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.common.failure.Failure;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An application's main method, chosen by the rules of the running Java. */
record MainMethod(Class<?> type, Method method) {
  /** From this version a main method may be an instance's, not public, and without arguments. */
  private static final int FLEXIBLE_MAIN = 25;

  static MainMethod find(ClassLoader loader, String className) {
    try {
      Class<?> type = Class.forName(className, false, loader);
      Method method = findIn(type);
      if (method == null) {
        int java = Runtime.version().feature();
        throw Failure.setUp(
            className + " has no main method that Java " + java + " can start.",
            "Use Java " + FLEXIBLE_MAIN + " or later, or tell the publisher.");
      }
      method.setAccessible(true);
      return new MainMethod(type, method);
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw Failure.setUp(
          "the main class " + className + " does not load: " + cause + ".",
          "Check which Java the application needs, or tell the publisher.");
    }
  }

  private static @Nullable Method findIn(Class<?> type) throws ReflectiveOperationException {
    if (Runtime.version().feature() >= FLEXIBLE_MAIN) {
      return (Method)
          JdkAccess.method("jdk.internal.misc.MethodFinder", "findMainMethod", Class.class)
              .invoke(null, type);
    }
    try {
      Method method = type.getMethod("main", String[].class);
      return Modifier.isStatic(method.getModifiers()) && method.getReturnType() == void.class
          ? method
          : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  /** Throws what the method throws, with the stack trace that it would have without a launcher. */
  void invoke(String[] arguments) throws Throwable {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
      Object instance = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      method.invoke(
          instance, method.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    } catch (InvocationTargetException e) {
      throw trimmed(requireNonNull(e.getCause()));
    } catch (ExceptionInInitializerError e) {
      throw trimmed(e);
    }
  }

  private static Throwable trimmed(Throwable thrown) {
    for (Throwable cause : causes(thrown)) {
      StackTraceElement[] frames = cause.getStackTrace();
      int end = frames.length;
      if (end > 0
          && frames[end - 1].getClassName().startsWith(LauncherMain.class.getPackageName())) {
        while (end > 0
            && ("java.base".equals(frames[end - 1].getModuleName())
                || frames[end - 1]
                    .getClassName()
                    .startsWith(LauncherMain.class.getPackageName()))) {
          end--;
        }
        cause.setStackTrace(Arrays.copyOf(frames, end));
      }
    }
    return thrown;
  }

  /** The throwable and its causes, each once. */
  static Set<Throwable> causes(Throwable thrown) {
    Set<Throwable> causes = Collections.newSetFromMap(new IdentityHashMap<>());
    Throwable cause = thrown;
    while (cause != null && causes.add(cause)) {
      cause = cause.getCause();
    }
    return causes;
  }
}

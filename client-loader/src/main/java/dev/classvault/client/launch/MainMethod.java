package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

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
      Method method = candidate(type, String[].class);
      method = method != null ? method : candidate(type);
      if (method == null
          || (Runtime.version().feature() < FLEXIBLE_MAIN
              && !Modifier.isStatic(method.getModifiers()))) {
        throw Failure.setUp(
            className
                + " has no main method that Java "
                + Runtime.version().feature()
                + " can start.",
            "Use Java " + FLEXIBLE_MAIN + " or later, or tell the publisher.");
      }
      method.setAccessible(true);
      return new MainMethod(type, method);
    } catch (ClassNotFoundException | LinkageError e) {
      throw Failure.setUp(
          "the main class " + className + " does not load: " + e + ".",
          "Check which Java the application needs, or tell the publisher.");
    }
  }

  /** Public methods first, as the JDK does: listing the others loads every type that they name. */
  private static @Nullable Method candidate(Class<?> type, Class<?>... parameters) {
    Method method = null;
    try {
      method = type.getMethod("main", parameters);
    } catch (NoSuchMethodException notPublic) {
      for (Class<?> holder = type;
          method == null && holder != null;
          holder = holder.getSuperclass()) {
        for (Method declared : holder.getDeclaredMethods()) {
          if (declared.getName().equals("main")
              && Arrays.equals(declared.getParameterTypes(), parameters)) {
            method = declared;
          }
        }
      }
    }
    return method == null
            || Modifier.isPrivate(method.getModifiers())
            || method.getReturnType() != void.class
        ? null
        : method;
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

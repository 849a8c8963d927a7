package dev.classvault.client.jvm;

import dev.classvault.common.failure.Failure;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Access to the JDK's internals, through the {@link Instrumentation} that the launcher's manifest
 * asks for. What it opens is open to the launcher's classes, not to the application's.
 */
public final class JdkAccess {
  private static final List<String> BASE_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.security",
          "jdk.internal.loader",
          "jdk.internal.misc",
          "sun.nio.ch");

  @SuppressWarnings("NullAway.Init") // The launcher's first step sets it.
  private static volatile Instrumentation instrumentation;

  private JdkAccess() {}

  /** The parameter is untyped, so that this can be called on a Java that lacks the module. */
  public static void initialize(@Nullable Object granted) {
    if (granted == null) {
      throw ModuleLayer.boot().findModule("java.instrument").isEmpty()
          ? Failure.setUp("this Java lacks the module java.instrument.", "Use a Java that has it.")
          : Failure.setUp(
              "the launcher was started on a class path.",
              "Start it with its script or with java -jar.");
    }
    instrumentation = (Instrumentation) granted;
    open(Object.class.getModule(), BASE_PACKAGES);
  }

  public static Instrumentation instrumentation() {
    return instrumentation;
  }

  public static void open(Module module, List<String> packageNames) {
    Map<String, Set<Module>> opens = new HashMap<>();
    for (String name : packageNames) {
      opens.put(name, Set.of(JdkAccess.class.getModule()));
    }
    instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
  }

  public static Field field(String className, String name) throws ReflectiveOperationException {
    Field field = accessibleClass(className).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  public static Method method(String className, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    Method method = accessibleClass(className).getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** Replaces the system class loader, whose field {@code getDeclaredField} hides. */
  public static void setSystemClassLoader(ClassLoader loader) throws ReflectiveOperationException {
    Method unfiltered = method("java.lang.Class", "getDeclaredFields0", boolean.class);
    for (Field field : (Field[]) unfiltered.invoke(ClassLoader.class, false)) {
      if (field.getName().equals("scl")) {
        field.setAccessible(true);
        field.set(null, loader);
        return;
      }
    }
    throw new NoSuchFieldException("scl");
  }

  private static Class<?> accessibleClass(String name) throws ClassNotFoundException {
    Class<?> type = Class.forName(name, false, ClassLoader.getPlatformClassLoader());
    if (!type.getModule().isOpen(type.getPackageName(), JdkAccess.class.getModule())) {
      open(type.getModule(), List.of(type.getPackageName()));
    }
    return type;
  }

  /** For a JDK whose internals are not as the launcher knows them. */
  public static Failure unsupported(String problem, Throwable cause) {
    String java = System.getProperty("java.vm.name") + " " + Runtime.version();
    return Failure.setUp(
        problem + " on " + java + " at " + System.getProperty("java.home") + " (" + cause + ").",
        "Use an OpenJDK from 17 to 25, or ask the publisher for a newer launcher.");
  }
}

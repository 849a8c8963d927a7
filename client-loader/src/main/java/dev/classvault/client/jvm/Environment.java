package dev.classvault.client.jvm;

import java.lang.reflect.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the launcher's own variables, a license's text above all, from the application. */
public final class Environment {
  private static volatile boolean changed;

  private Environment() {}

  /** Removes a variable from {@link System#getenv()}, and returns its value. */
  public static @Nullable String remove(String name) {
    String value = System.getenv(name);
    try {
      if (value != null) {
        Field delegate = JdkAccess.field("java.util.Collections$UnmodifiableMap", "m");
        ((Map<?, ?>) delegate.get(System.getenv())).remove(name);
        changed = true;
      }
      return value;
    } catch (ReflectiveOperationException e) {
      throw JdkAccess.unsupported(name + " cannot be hidden from the application", e);
    }
  }

  /** A child inherits the native environment, unless its builder was asked for Java's copy. */
  public static void applyTo(ProcessBuilder child) {
    if (changed) {
      Map<String, String> unused = child.environment();
    }
  }
}

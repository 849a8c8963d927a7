package dev.classvault.client.files;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * An object of one of the JDK's interfaces that answers as a real one does, except for some
 * methods.
 */
record Overlay(@Nullable Object real, Map<String, Callable<?>> overrides)
    implements InvocationHandler {
  /** With no real object, the other methods do nothing. */
  static <T> T of(Class<T> type, @Nullable Object real, Map<String, Callable<?>> overrides) {
    return type.cast(
        Proxy.newProxyInstance(null, new Class<?>[] {type}, new Overlay(real, overrides)));
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    Callable<?> override = overrides.get(method.getName());
    if (override != null || (real == null && method.getDeclaringClass() != Object.class)) {
      return override == null ? null : override.call();
    }
    // The JDK's implementations accept only their own kind as arguments.
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      Object argument = arguments[i];
      if (argument instanceof Proxy
          && Proxy.getInvocationHandler(argument) instanceof Overlay other) {
        arguments[i] = other.real;
      }
    }
    try {
      return method.invoke(Objects.requireNonNullElse(real, this), arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}

package dev.classvault.client.jvm;

/**
 * Marks a thread while it does the launcher's own work. There it sees the disk as it is, without
 * the protected jars, and the application's security manager does not apply.
 */
public final class LauncherScope implements AutoCloseable {
  private static final ThreadLocal<Boolean> ACTIVE = new ThreadLocal<>();
  private final boolean wasActive = isActive();

  private LauncherScope(boolean active) {
    ACTIVE.set(active);
  }

  public static LauncherScope enter() {
    return new LauncherScope(true);
  }

  /** Until it is closed, the thread sees what the application sees. */
  public static LauncherScope leave() {
    return new LauncherScope(false);
  }

  public static boolean isActive() {
    return Boolean.TRUE.equals(ACTIVE.get());
  }

  @Override
  public void close() {
    ACTIVE.set(wasActive);
  }
}

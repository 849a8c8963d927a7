package dev.classvault.client.boot;

import dev.classvault.common.failure.Failure;
import java.security.AllPermission;

/** For a JVM that was started with a security manager, under which a launcher can do nothing. */
@SuppressWarnings("removal")
public final class SecurityCheck {
  private SecurityCheck() {}

  public static void exitIfRestricted() {
    SecurityManager manager = System.getSecurityManager();
    try {
      if (manager != null) {
        manager.checkPermission(new AllPermission());
      }
    } catch (SecurityException e) {
      System.err.println(
          "classvault: -Djava.security.manager keeps the launcher from reading its license and its cache.");
      System.err.println(
          "Have the policy grant java.security.AllPermission to the launcher's jar, or ask the publisher to pack with that option.");
      System.exit(Failure.SET_UP);
    }
  }
}

package dev.classvault.client.launch;

import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import java.security.AllPermission;
import java.util.List;

/**
 * A release's {@code -Djava.security.manager}. The JVM would install that manager before the
 * launcher has started, so the launcher installs it instead, just before {@code main}.
 */
@SuppressWarnings("removal")
final class SecurityManagerOption {
  private static final String PROPERTY = "java.security.manager";
  private static final String OPTION = "-D" + PROPERTY;
  static final String ALLOW = OPTION + "=allow";

  private SecurityManagerOption() {}

  static boolean installs(String option) {
    return (option.equals(OPTION) || option.startsWith(OPTION + "="))
        && !option.equals(ALLOW)
        && !option.equals(OPTION + "=disallow")
        && RunningJvm.supportsSecurityManager();
  }

  /** For a JVM that the customer has started with a security manager. */
  static void checkLauncherIsUnrestricted() {
    try {
      if (System.getSecurityManager() != null) {
        System.getSecurityManager().checkPermission(new AllPermission());
      }
    } catch (SecurityException e) {
      throw Failure.setUp(
          "-Djava.security.manager keeps the launcher from reading its license and its cache.",
          "Have the policy grant java.security.AllPermission to the launcher's jar, or ask the publisher to pack with that option.");
    }
  }

  /** Does nothing unless one of the release's options asks for it. */
  static void install(List<String> options, ClassLoader loader) {
    for (String option : options) {
      if (installs(option) && System.getSecurityManager() == null) {
        String name = option.substring(Math.min(option.length(), OPTION.length() + 1));
        System.setProperty(PROPERTY, name);
        try {
          System.setSecurityManager(
              name.isEmpty() || name.equals("default")
                  ? new SecurityManager()
                  : (SecurityManager) loader.loadClass(name).getConstructor().newInstance());
        } catch (ReflectiveOperationException
            | ClassCastException
            | UnsupportedOperationException e) {
          throw Failure.setUp(
              "the application's security manager cannot be installed: " + e + ".",
              "Tell the publisher.");
        }
      }
    }
  }
}

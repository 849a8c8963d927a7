package dev.classvault.client.launch;

import dev.classvault.client.jvm.RunningJvm;
import java.util.ArrayList;
import java.util.List;

/** Gives a release's options to a JVM that was started without them, as far as that is possible. */
final class LateOptions {
  private LateOptions() {}

  /** The options that only a command line can give, and that the customer has not given. */
  static List<String> unsupported(RunningJvm jvm, JvmOptions needed) {
    List<String> unsupported = new ArrayList<>();
    for (String option : needed.extras()) {
      String name =
          option.matches("-X(mx|ms|ss).*")
              ? option.substring(0, 4)
              : option.startsWith("-D") ? option.split("=", 2)[0] + "=" : option;
      boolean given =
          jvm.customerOptions().stream()
              .anyMatch(
                  other ->
                      name.equals(option) ? other.equals(option) : (other + "=").startsWith(name));
      // A property that the JVM has set by itself, such as file.encoding, has already been read.
      boolean isUnsetProperty =
          option.startsWith("-D")
              && !option.equals(SecurityManagerOption.ALLOW)
              && !jvm.properties().containsKey(property(option)[0]);
      if (!given
          && !isUnsetProperty
          && !option.equals(JvmOptions.ALLOW_ATTACH)
          && !option.matches("--add-(opens|exports)=.*")) {
        unsupported.add(option);
      }
    }
    return unsupported;
  }

  /** The name and the value in a {@code -D} option. */
  static String[] property(String option) {
    return (option.substring(2) + (option.contains("=") ? "" : "=")).split("=", 2);
  }

  static void apply(RunningJvm jvm, JvmOptions needed, ClassLoader loader)
      throws ReflectiveOperationException {
    for (String option : needed.extras()) {
      if (option.startsWith("-D") && !jvm.properties().containsKey(property(option)[0])) {
        System.setProperty(property(option)[0], property(option)[1]);
      }
    }
    new ModuleOptions(needed.extras()).apply(ModuleLayer.boot(), loader.getUnnamedModule());
  }
}

package dev.classvault.client.launch;

import dev.classvault.client.jvm.RunningJvm;
import java.util.List;
import java.util.function.Predicate;

/** Gives a release's options to a JVM that was started without them, as far as that is possible. */
final class LateOptions {
  /** Properties that the JVM or the launcher's ciphers have read before {@code main}. */
  private static final String READ_EARLY = "-D(java\\.security|java\\.system|jdk\\.attach)\\..*";

  private LateOptions() {}

  /** The options that only a command line can give, and that the customer has not given. */
  static List<String> unsupported(RunningJvm jvm, JvmOptions needed) {
    List<String> given = jvm.customerOptions().stream().map(LateOptions::key).toList();
    return needed.extras().stream()
        .filter(option -> !given.contains(key(option)) && !canBeLate(jvm, option))
        .toList();
  }

  /** Equal for two options of which the later overrides the earlier. */
  private static String key(String option) {
    return option.replaceFirst("(?s)^(-Xm[xs]|-Xss|-D[^=]*).*", "$1");
  }

  /** A property that the JVM has set by itself, such as file.encoding, has been read already. */
  private static boolean canBeLate(RunningJvm jvm, String option) {
    return option.startsWith("-D")
        ? !option.matches(READ_EARLY) && !jvm.properties().containsKey(key(option).substring(2))
        : option.equals(JvmOptions.ALLOW_ATTACH) || option.matches("--add-(opens|exports)=.*");
  }

  static void apply(RunningJvm jvm, JvmOptions needed, ClassLoader loader)
      throws ReflectiveOperationException {
    setProperties(needed.extras(), name -> !jvm.properties().containsKey(name));
    new ModuleOptions(needed.extras()).apply(ModuleLayer.boot(), loader.getUnnamedModule());
  }

  /** Sets the chosen ones among the {@code -D} options. */
  static void setProperties(List<String> options, Predicate<String> chosen) {
    for (String option : options) {
      String[] parts = option.split("=", 2);
      if (option.startsWith("-D") && chosen.test(parts[0].substring(2))) {
        System.setProperty(parts[0].substring(2), parts.length == 2 ? parts[1] : "");
      }
    }
  }
}

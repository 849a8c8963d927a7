package dev.classvault.tool.pack;

import dev.classvault.tool.input.InputApplication;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Properties that the application sets in its code, but that the JDK reads only once, and which the
 * launcher would have it read too early.
 */
final class EarlySettings {
  /** Read at a JVM's first connection, so a JVM that has made none still obeys them. */
  private static final Pattern AT_CONNECTION =
      Pattern.compile(
          "(jdk\\.(tls|certpath|disabled)\\.|jsse\\.|sun\\.security\\.ssl\\.|com\\.sun\\.net\\.ssl\\.[a-z]"
              + "|networkaddress\\.cache\\.|sun\\.net\\.inetaddr\\.)[\\w.]+"
              + "|javax\\.net\\.debug|java\\.net\\.preferIPv6Addresses|jdk\\.net\\.hosts\\.file");

  private static final String IPV4 = "java.net.preferIPv4Stack";

  /** Read when the first block is decrypted, so only a JVM option is early enough. */
  private static final List<String> AT_DECRYPTION = List.of(IPV4, "java.security.properties");

  private static final String RESOLVER =
      "META-INF/services/java.net.spi.InetAddressResolverProvider";

  private final List<String> jvmOptions;
  private final List<String> warnings = new ArrayList<>();
  private boolean configuresNetwork;

  static boolean isOne(String name) {
    return AT_DECRYPTION.contains(name) || AT_CONNECTION.matcher(name).matches();
  }

  /** Call this once the roots are checked. */
  EarlySettings(InputApplication application, List<RootPacker> roots, List<String> givenOptions)
      throws IOException {
    jvmOptions = new ArrayList<>(givenOptions);
    if (application.mainClass().isEmpty()) {
      return;
    }
    Map<String, SortedSet<String>> setters = new TreeMap<>();
    for (RootPacker root : roots) {
      root.scan()
          .earlySettings()
          .forEach(
              (name, classes) ->
                  setters.computeIfAbsent(name, unused -> new TreeSet<>()).addAll(classes));
      if (root.archive().entries().containsKey(RESOLVER)) {
        needUnusedJvm(root.archive().name() + " declares a resolver of host names");
      }
    }
    for (Map.Entry<String, SortedSet<String>> setter : setters.entrySet()) {
      String name = setter.getKey();
      String finding = setter.getValue().first() + " may set " + name;
      if (!AT_DECRYPTION.contains(name)) {
        needUnusedJvm(finding);
      } else if (givenOptions.stream().noneMatch(given -> given.startsWith("-D" + name + "="))) {
        boolean byMainAlone = name.equals(IPV4) && setter.getValue().size() == 1;
        needOption(finding, name, byMainAlone ? application.propertySetAtStart(name) : null);
      }
    }
  }

  private void needOption(String finding, String name, @Nullable String value) {
    if ("true".equals(value) || "false".equals(value)) {
      jvmOptions.add("-D" + name + "=" + value);
    } else {
      warnings.add(
          finding
              + ", which Java will have read before main. Give it as --jvm-option=-D"
              + name
              + "=VALUE.");
    }
  }

  private void needUnusedJvm(String finding) {
    if (!configuresNetwork) {
      configuresNetwork = true;
      warnings.add(
          finding
              + ", so a launch that checks its license will finish the download and then start a second JVM, in which that takes effect. For a faster start, issue licenses with --recheck.");
    }
  }

  /** The given options, and those that stand in for the application's code. */
  List<String> jvmOptions() {
    return jvmOptions;
  }

  boolean configuresNetwork() {
    return configuresNetwork;
  }

  List<String> warnings() {
    return warnings;
  }
}

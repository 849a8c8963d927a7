package dev.classvault.tool.pack;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.JvmFlags;
import dev.classvault.common.process.OpenJ9;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Validates a release's JVM options, so that mistakes fail the pack and not a customer's launch.
 */
final class JvmOptionValidator {
  /** Options whose value is the next command-line argument. */
  private static final Set<String> TWO_WORDS =
      Set.of(
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--add-modules",
          "--limit-modules",
          "--enable-native-access",
          "--patch-module",
          "--module-path",
          "--upgrade-module-path");

  /** Options that change which program runs, or make the JVM exit without running one. */
  private static final Pattern LAUNCH =
      Pattern.compile(
          "(-cp|-classpath|--class-path|-jar|-m|--module|--source|-Djava\\.class\\.path"
              + "|-Djava\\.system\\.class\\.loader|-Xbootclasspath(/.)?|-XX:Flags|-XX:VMOptionsFile"
              + "|--?version|--?help|-h|-\\?|-X|--dry-run|--list-modules|--describe-module|-d"
              + "|--validate-modules|--?)([=: ].*)?");

  private JvmOptionValidator() {}

  /** Validates the options, and returns each as a single argument. */
  static List<String> check(List<String> typed, boolean allowAgents) {
    List<String> options = new ArrayList<>();
    for (Iterator<String> words = typed.iterator(); words.hasNext(); ) {
      String option = words.next().strip();
      String[] parts = option.split(" +", 2);
      if (TWO_WORDS.contains(parts[0])) {
        String value = parts.length == 2 ? parts[1] : words.hasNext() ? words.next() : "-";
        if (value.startsWith("-")) {
          throw refused(option, "has no value", "Write it as " + parts[0] + "=VALUE.");
        }
        option = parts[0] + "=" + value;
      }
      check(option, allowAgents);
      options.add(option);
    }
    return options;
  }

  /** The modules that {@code --add-modules} names in validated options. */
  static List<String> addedModules(List<String> options) {
    return options.stream()
        .filter(option -> option.startsWith("--add-modules="))
        .flatMap(option -> Stream.of(option.substring(option.indexOf('=') + 1).split(",", -1)))
        .toList();
  }

  private static void check(String option, boolean allowAgents) {
    if (!option.startsWith("-") || option.chars().anyMatch(Character::isISOControl)) {
      throw refused(
          option,
          "is not one line that starts with '-'",
          "Write it as on a java command line, such as -Xmx1g.");
    }
    if (LAUNCH.matcher(option).matches()) {
      throw refused(
          option,
          "would change what is run",
          "Give the class path as inputs or with --class-path, and the main class with --main or --module.");
    }
    if (option.matches("[^=]* .*|(?!-XX:On).* +-(D|X|-).*")) {
      throw refused(option, "holds more than one option", "Give each with its own --jvm-option.");
    }
    if (JvmFlags.dumpsClasses(option) || OpenJ9.sharesClasses(option)) {
      throw refused(
          option,
          "would write protected classes to disk",
          "Leave it out; the launcher refuses it too.");
    }
    if (JvmFlags.addsAgent(option) && !allowAgents) {
      throw refused(
          option,
          "adds an agent or a debugger, which can read protected classes",
          "Leave it out, or pack with --allow-agents.");
    }
  }

  private static Failure refused(String option, String problem, String remedy) {
    return Failure.usage("the JVM option \"" + option + "\" " + problem + ".", remedy);
  }
}

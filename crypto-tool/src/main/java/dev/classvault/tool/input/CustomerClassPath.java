package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The customer's jars and folders that follow a release on the class path.
 *
 * @param elements normalised, with slashes, and relative to the launcher's folder
 */
public record CustomerClassPath(List<String> elements) {
  private static final Pattern ABSOLUTE = Pattern.compile("(^|[:;])\\s*([/~]|[A-Za-z]:/)");

  /** Each value is one element or, as for {@code java -cp}, a list of them. */
  public static CustomerClassPath parse(List<String> typed) {
    Set<String> elements = new LinkedHashSet<>();
    for (String value : typed) {
      String list = value.replace('\\', '/');
      if (ABSOLUTE.matcher(list).find()) {
        throw refused(value, "holds an absolute path, and each customer's folders differ");
      }
      List<String> parts =
          Pattern.compile("[:;]").splitAsStream(list).filter(part -> !part.isBlank()).toList();
      if (parts.isEmpty()) {
        throw refused(value, "is empty");
      }
      parts.forEach(part -> elements.add(element(part.strip())));
    }
    return new CustomerClassPath(List.copyOf(elements));
  }

  private static String element(String typed) {
    if (typed.chars().anyMatch(Character::isISOControl) || typed.matches(".*([\"'$]|%\\w+%).*")) {
      throw refused(typed, "holds a quote, a variable or a control character");
    }
    String path = RootPaths.normalise(typed).replaceFirst("(?i)\\*\\.jar$", "*");
    if (path.replaceFirst("(^|/)\\*$", "").matches(".*[*?].*")) {
      throw refused(typed, "has a wildcard that is not its whole last part");
    }
    return typed.endsWith("/") && !path.equals(".") && !path.endsWith("*") ? path + "/" : path;
  }

  private static Failure refused(String typed, String problem) {
    return Failure.usage(
        "--class-path \"" + typed + "\" " + problem + ".",
        "Give a jar, a folder or a folder's jars, relative to the launcher's folder, such as conf/ or 'lib/*'.");
  }

  /** Whether an element names exactly this jar or folder. */
  boolean names(String path) {
    return elements.contains(path) || elements.contains(path + "/");
  }

  /** Whether an element is this jar, or a wildcard for its folder. */
  boolean coversJar(String path) {
    return names(path) || elements.contains(path.substring(0, path.lastIndexOf('/') + 1) + "*");
  }
}

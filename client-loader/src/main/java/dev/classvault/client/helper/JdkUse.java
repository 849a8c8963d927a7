package dev.classvault.client.helper;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates which of the JDK's classes an application uses, as no public API lists them. It knows
 * those that the application asked for, and the packages that came into use while it ran.
 */
public final class JdkUse {
  private final Set<String> requested;
  private @Nullable Set<String> packagesAtStart;

  /** The set is a live view. */
  public JdkUse(Set<String> requested) {
    this.requested = requested;
  }

  /** The packages in use by now are the launcher's, which has an exact list of its own. */
  public void markStart() {
    packagesAtStart = packagesInUse();
  }

  private static Set<String> packagesInUse() {
    Set<String> names = new HashSet<>();
    for (Package used : Package.getPackages()) {
      names.add(used.getName());
    }
    return names;
  }

  /** Top-level classes, which stand for their nested ones too, and packages as {@code name.*}. */
  public List<String> patterns() {
    List<String> patterns = new ArrayList<>();
    for (String name : requested) {
      patterns.add(name.split("\\$", 2)[0]);
    }
    for (String name : packagesInUse()) {
      if (packagesAtStart == null || !packagesAtStart.contains(name)) {
        patterns.add(name + ".*");
      }
    }
    return patterns;
  }
}

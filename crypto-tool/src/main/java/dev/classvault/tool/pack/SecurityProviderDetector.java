package dev.classvault.tool.pack;

import dev.classvault.proto.release.Root;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the roots that hold a {@code java.security.Provider}. */
final class SecurityProviderDetector {

  private static final int DEEPEST = 16;

  private final Map<String, String> parents = new HashMap<>();

  SecurityProviderDetector(List<RootPacker> roots) {
    roots.forEach(root -> parents.putAll(root.scan().providerParents()));
  }

  boolean holdsProvider(RootPacker root) {
    return root.archive().entries().containsKey(Root.PROVIDER_SERVICE)
        || root.scan().providerParents().values().stream().anyMatch(this::isProvider);
  }

  private boolean isProvider(String name) {
    return Stream.iterate(name, Objects::nonNull, parents::get)
        .limit(DEEPEST)
        .anyMatch(Root.PROVIDER_BASES::contains);
  }
}

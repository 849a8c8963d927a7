package dev.classvault.client.loader;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.release.NameLookup;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The roots of a release on the module path that were resolved, each with its module. */
final class NamedModules {
  private final Map<String, RootContent> roots = new HashMap<>();
  private final Map<RootContent, Module> modules = new HashMap<>();
  private final NameLookup names;

  NamedModules(Map<Module, RootContent> resolved) {
    resolved.forEach(
        (module, root) -> {
          roots.put(module.getName(), root);
          modules.put(root, module);
        });
    names = new NameLookup(List.copyOf(resolved.values()));
  }

  NameLookup names() {
    return names;
  }

  @Nullable RootEntry find(String moduleName, String name) {
    RootContent root = roots.get(moduleName);
    return root == null ? null : root.find(name);
  }

  /** Whether a class loader must hide the resource, as one in a package that is not open to all. */
  boolean encapsulates(RootContent root, String name) {
    Module module = requireNonNull(modules.get(root));
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
    return !name.endsWith(".class")
        && !name.endsWith("/")
        && module.getPackages().contains(packageName)
        && !module.isOpen(packageName);
  }
}

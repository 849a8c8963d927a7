package dev.classvault.client.launch;

import dev.classvault.client.jvm.JdkAccess;
import java.lang.module.ModuleFinder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The JVM options that name modules, for a release on the module path. The JVM reads them before
 * the release's modules exist, so it gets only the parts that concern its own.
 */
record ModuleOptions(List<String> options) {
  private static final String ADD_MODULES = "--add-modules=";
  private static final String NATIVE_ACCESS = "--enable-native-access=";
  private static final String READS = "--add-reads=";
  private static final String EXPORTS = "--add-exports=";
  private static final String OPENS = "--add-opens=";
  private static final String ALL_UNNAMED = "ALL-UNNAMED";
  private static final String ALL_MODULE_PATH = "ALL-MODULE-PATH";

  /** What remains of an option for the command line. */
  static List<String> forJvm(String option) {
    List<String> kept = new ArrayList<>();
    for (String prefix : List.of(ADD_MODULES, NATIVE_ACCESS)) {
      if (option.startsWith(prefix)) {
        for (String name : new ModuleOptions(List.of(option)).names(prefix)) {
          if (name.startsWith("ALL-")
              ? !name.equals(ALL_MODULE_PATH)
              : ModuleFinder.ofSystem().find(name).isPresent()) {
            kept.add(prefix + name);
          }
        }
        return kept;
      }
    }
    return option.startsWith(READS) || option.startsWith(EXPORTS) || option.startsWith(OPENS)
        ? kept
        : List.of(option);
  }

  private List<String> values(String prefix) {
    return options.stream()
        .filter(option -> option.startsWith(prefix))
        .map(option -> option.substring(prefix.length()))
        .toList();
  }

  private List<String> names(String prefix) {
    return List.of(String.join(",", values(prefix)).split(",", -1));
  }

  /** Whether this module of the release is to be resolved even if nothing requires it. */
  boolean adds(String module) {
    return names(ADD_MODULES).contains(module) || names(ADD_MODULES).contains(ALL_MODULE_PATH);
  }

  /** Like the JVM, it skips a module or a package that is not there. */
  void apply(ModuleLayer layer, Module unnamed) throws ReflectiveOperationException {
    for (String prefix : List.of(READS, EXPORTS, OPENS)) {
      for (String value : values(prefix)) {
        String[] sides = (value + "=").split("=", -1);
        String[] source = (sides[0] + "/").split("/", -1);
        Module module = layer.findModule(source[0]).orElse(null);
        Set<Module> targets = new HashSet<>();
        for (String name : sides[1].split(",", -1)) {
          Module target = name.equals(ALL_UNNAMED) ? unnamed : layer.findModule(name).orElse(null);
          if (target != null) {
            targets.add(target);
          }
        }
        if (module != null
            && !targets.isEmpty()
            && (prefix.equals(READS) || module.getPackages().contains(source[1]))) {
          Map<String, Set<Module>> packages = Map.of(source[1], targets);
          JdkAccess.instrumentation()
              .redefineModule(
                  module,
                  prefix.equals(READS) ? targets : Set.of(),
                  prefix.equals(EXPORTS) ? packages : Map.of(),
                  prefix.equals(OPENS) ? packages : Map.of(),
                  Set.of(),
                  Map.of());
        }
      }
    }
    for (Module module : layer.modules()) {
      if (names(NATIVE_ACCESS).contains(module.getName())) {
        JdkAccess.method("java.lang.Module", "implAddEnableNativeAccess").invoke(module);
      }
    }
  }
}

package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.files.RootFiles;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.common.failure.Failure;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes named modules of a release's roots, as {@code java -p} would, in a layer of their own. */
final class ReleaseLayer {
  private ReleaseLayer() {}

  /** The roots' files must be installed, and the loader must not have defined a class. */
  static void define(
      ProtectedLoader loader, RootFiles files, ModuleOptions options, String mainClass) {
    Release release = loader.release();
    String mainModule = release.manifest().program().mainModule();
    Map<Path, RootContent> roots = new LinkedHashMap<>();
    for (RootContent root : release.roots()) {
      roots.put(files.path(root).toPath(), root);
    }
    try {
      ModuleFinder finder = ModuleFinder.of(roots.keySet().toArray(new Path[0]));
      Set<String> wanted = new HashSet<>(Set.of(mainModule));
      for (ModuleReference found : finder.findAll()) {
        String name = found.descriptor().name();
        if (options.adds(name) || found.descriptor().packages().contains(packageOf(mainClass))) {
          wanted.add(name);
        }
      }
      Configuration configuration =
          ModuleLayer.boot().configuration().resolveAndBind(ModuleFinder.of(), finder, wanted);
      ModuleLayer.Controller controller =
          ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader);
      Map<Module, RootContent> resolved = new LinkedHashMap<>();
      for (ResolvedModule each : configuration.modules()) {
        Module module = controller.layer().findModule(each.name()).orElseThrow();
        resolved.put(
            module, requireNonNull(roots.get(Path.of(each.reference().location().orElseThrow()))));
        if (module.getPackages().contains(packageOf(mainClass))) {
          JdkAccess.open(module, packageOf(mainClass));
        }
      }
      loader.restrictTo(resolved);
      options.apply(controller, loader.getUnnamedModule());
      offerServicesToSystemLoader(controller.layer());
    } catch (FindException
        | ResolutionException
        | LayerInstantiationException
        | ReflectiveOperationException e) {
      throw Failure.setUp(
          "the module " + mainModule + " cannot be started on this Java: " + e.getMessage() + ".",
          "Check which Java the application needs, or tell the publisher.");
    }
    System.setProperty("jdk.module.main", mainModule);
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** The JDK looks for its own services, such as file systems and charsets, through that loader. */
  private static void offerServicesToSystemLoader(ModuleLayer layer)
      throws ReflectiveOperationException {
    JdkAccess.open("java.lang");
    Method bind = ModuleLayer.class.getDeclaredMethod("bindToLoader", ClassLoader.class);
    bind.setAccessible(true);
    bind.invoke(layer, ClassLoader.getSystemClassLoader());
  }
}

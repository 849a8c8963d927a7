package dev.classvault.client.launch;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.files.RootFiles;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.common.failure.Failure;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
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
    String mainPackage = ProtectedLoader.packageOf(mainClass);
    Map<Path, RootContent> roots = new LinkedHashMap<>();
    release.roots().forEach(root -> roots.put(files.path(root).toPath(), root));
    try {
      ModuleFinder finder = ModuleFinder.of(roots.keySet().toArray(new Path[0]));
      Set<String> wanted = new HashSet<>(Set.of(mainModule));
      for (ModuleReference found : finder.findAll()) {
        String name = found.descriptor().name();
        if (options.adds(name) || found.descriptor().packages().contains(mainPackage)) {
          wanted.add(name);
        }
      }
      Configuration configuration =
          ModuleLayer.boot().configuration().resolveAndBind(ModuleFinder.of(), finder, wanted);
      ModuleLayer layer =
          ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader)
              .layer();
      Map<Module, RootContent> resolved = new LinkedHashMap<>();
      for (ResolvedModule each : configuration.modules()) {
        Module module = layer.findModule(each.name()).orElseThrow();
        resolved.put(
            module, requireNonNull(roots.get(Path.of(each.reference().location().orElseThrow()))));
        if (module.getPackages().contains(mainPackage)) {
          JdkAccess.open(module, List.of(mainPackage));
        }
      }
      loader.restrictTo(resolved);
      options.apply(layer, loader.getUnnamedModule());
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
}

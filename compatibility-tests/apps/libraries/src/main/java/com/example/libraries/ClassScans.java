package com.example.libraries;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import jakarta.persistence.Entity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.logging.log4j.core.config.Node;
import org.apache.logging.log4j.core.config.plugins.util.PluginManager;
import org.glassfish.jersey.server.ResourceConfig;
import org.reflections.Reflections;
import org.reflections.util.ClasspathHelper;
import org.reflections.util.ConfigurationBuilder;
import org.reflections.util.FilterBuilder;

/** Libraries that look for annotated classes. */
final class ClassScans {
  private ClassScans() {}

  /** One plugin from each of two jars' plugin lists, and one that only a package scan finds. */
  static List<String> log4j() {
    var plugins = new PluginManager(Node.CATEGORY);
    plugins.collectPlugins(List.of(Checks.SCANNED));
    return Stream.of("Console", "JsonTemplateLayout", "Stamp")
        .filter(name -> plugins.getPluginType(name) != null)
        .toList();
  }

  static String classGraph() throws IOException {
    try (ScanResult scan =
        new ClassGraph().enableAnnotationInfo().acceptPackages(Checks.SCANNED).scan()) {
      var entities = scan.getClassesWithAnnotation(Entity.class);
      try (var bytes = entities.get(0).getResource().getURL().openStream()) {
        return simpleNames(entities.loadClasses())
            + ", URL gives "
            + Integer.toHexString(bytes.read() << 8 | bytes.read());
      }
    }
  }

  /** Once from the package's URLs and once from the class path's, which it opens differently. */
  static List<List<String>> reflections() {
    var urls = new ArrayList<>(ClasspathHelper.forClassLoader());
    urls.addAll(ClasspathHelper.forJavaClassPath());
    urls.removeIf(url -> !url.getPath().contains("libraries.jar"));
    var fromLoader =
        new ConfigurationBuilder()
            .setUrls(urls)
            .filterInputsBy(new FilterBuilder().includePackage(Checks.SCANNED));
    return Stream.of(new Reflections(Checks.SCANNED), new Reflections(fromLoader))
        .map(found -> simpleNames(found.getTypesAnnotatedWith(Entity.class)))
        .toList();
  }

  static List<String> jersey() {
    return simpleNames(new ResourceConfig().packages(Checks.SCANNED).getClasses());
  }

  private static List<String> simpleNames(Collection<Class<?>> classes) {
    return classes.stream().map(Class::getSimpleName).sorted().toList();
  }

  static String archUnit() {
    return new ClassFileImporter()
        .importPackages(Checks.SCANNED)
        .get(Checks.SCANNED + ".Parcel")
        .getSimpleName();
  }
}

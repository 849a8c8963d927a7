package dev.classvault.tool.pack;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.input.Application;
import dev.classvault.tool.input.Archive;
import dev.classvault.tool.input.Entry;
import dev.classvault.tool.input.Phrases;
import dev.classvault.tool.pack.ClassScan.Clue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what cannot work, or cannot stay secret, once it is packed: one warning for each kind. */
final class Restrictions {
  private static final String MAKE_PUBLIC =
      "name your own packages with --protect, which leaves libraries as real files";

  /** An entry each of lazysodium, Jython standalone and the Kotlin compiler. */
  private static final List<String> OPEN_OWN_JAR =
      List.of(
          "com/goterl/lazysodium/LazySodium.class",
          "Lib/os.py",
          "org/jetbrains/kotlin/cli/jvm/compiler/KotlinCoreEnvironment.class");

  private final Application application;
  private final List<RootPacker> roots;
  private final List<String> warnings = new ArrayList<>();

  private Restrictions(Application application, List<RootPacker> roots) {
    this.application = application;
    this.roots = roots;
  }

  /** Call this once the roots are checked. It throws for a launcher that could not start. */
  static List<String> find(Application application, List<RootPacker> roots, Providers providers) {
    Restrictions restrictions = new Restrictions(application, roots);
    roots.forEach(restrictions::refuseUnknownLauncher);
    restrictions.findInClasses();
    restrictions.findInEntries(providers);
    return restrictions.warnings;
  }

  /** A jar that is largely jars, with code that looks for its own file and makes a class loader. */
  private void refuseUnknownLauncher(RootPacker root) {
    Archive archive = root.archive();
    if (application.isOwn(archive)
        && !root.scan().classesWith(Clue.CODE_SOURCE, Clue.CLASS_PATH_PROPERTY).isEmpty()
        && !root.scan().classesWith(Clue.URL_CLASS_LOADER, Clue.DEFINE_CLASS).isEmpty()
        && 2 * bytesIn(archive, ".jar") > bytesIn(archive, ".class")) {
      throw Failure.badData(
          archive.name()
              + " starts through an unknown launcher, which reads nested jars from its own file.",
          "Pack the nested jars themselves, with the application's real main class.");
    }
  }

  private static long bytesIn(Archive archive, String ending) {
    return archive.stream()
        .filter(entry -> entry.name().endsWith(ending))
        .mapToLong(Entry::size)
        .sum();
  }

  private void findInClasses() {
    inClasses(
        scan -> scan.classesWith(Clue.GUAVA_CLASS_PATH).stream(),
        "%s uses Guava's ClassPath, which finds no protected class. Scan with ClassGraph or Spring, or list the classes at build time.");
    inClasses(
        scan -> scan.classesWith(Clue.CLASS_PATH_PROPERTY).stream(),
        "%s reads java.class.path, which will name only the launcher. If it scans that path or gives it to another JVM, go through the class loader instead.");
    inClasses(
        scan -> scan.classesWith(Clue.SYSTEM_COMPILER).stream(),
        "%s calls javac, which cannot see protected classes. If it compiles against them, put that API in a public jar.");
    inClasses(
        scan ->
            scan.classesWith(Clue.CODE_SOURCE).stream()
                .filter(scan.classesWith(Clue.FILE, Clue.PATH, Clue.JAR_FILE)::contains),
        "%s may look for its own jar as a file, and a protected jar is none. If it does, read resources through the class loader instead.");
    inClasses(
        scan -> scan.classesWith(Clue.CREATE_FONT).stream(),
        "%s creates fonts, and Java copies a font that it reads from a stream to a temporary file. Do not count on fonts staying secret.");
    inClasses(
        scan -> scan.classesWith(Clue.ADD_WEBAPP).stream(),
        "%s calls Tomcat's addWebapp, which will find no web resources or fragments in jars. If it needs them, leave those jars public with --protect, and give the context's setParentClassLoader the application's loader.");
  }

  private void findInEntries(Providers providers) {
    inRoots(
        root -> !root.isPublic() && holds(root, "", ".so", ".dll", ".dylib", ".jnilib"),
        "%s holds native libraries, which are written to disk when they are loaded. Do not count on them staying secret.");
    inRoots(
        root -> !root.isPublic() && OPEN_OWN_JAR.stream().anyMatch(name -> has(root, name)),
        "%s opens its own jar as a file, and fails while it is protected. To give it a file, "
            + MAKE_PUBLIC
            + ".");
    if (anyHas("org/jboss/weld/environment/se/Weld.class")) {
      inRoots(
          root -> !root.isPublic() && has(root, "META-INF/beans.xml"),
          "Weld will discover no bean in %s, since it scans only real files. Name those beans with SeContainerInitializer.addBeanClasses.");
    }
    inRoots(
        root -> !root.isPublic() && has(root, "META-INF/kmodule.xml"),
        "Drools' class-path container will find no rules in %s, since it scans only real files. Add them to a KieFileSystem as class-path resources.");
    if (anyHas("org/apache/catalina/Context.class")) {
      inRoots(
          root -> has(root, "org/joinfaces/autoconfigure/tomcat/TomcatAutoConfiguration.class"),
          "JoinFaces (%s) mounts jars in Tomcat as files, and fails on a protected one. Add org.joinfaces.autoconfigure.tomcat.TomcatAutoConfiguration to spring.autoconfigure.exclude.");
    }
    inRoots(
        root -> !root.isPublic() && holds(root, "META-INF/resources/", ".jsp", ".jspx"),
        "%s holds JSPs, which the server compiles into files on disk. Precompile those that must stay secret.");
    inRoots(
        root -> has(root, "io/vertx/core/Vertx.class"),
        "Vert.x (%s) will not read class-path resources as files, as for a StaticHandler's webroot, since it would copy classes to disk with them. Serve those from a real folder, or accept the copies with --jvm-option=-Dvertx.disableFileCPResolving=false.");
    inRoots(
        root -> !root.isPublic() && providers.areIn(root) && holds(root, "META-INF/", ".SF"),
        "%s is a signed security provider, which Oracle's JDK accepts only as a real file. For that JDK, "
            + MAKE_PUBLIC
            + ".");
    inRoots(
        root -> root.isPublic() && application.requiresUnpack(root.archive()),
        "%s is marked requiresUnpack, so it is public and lies in the cache as a real jar. To protect it, remove the mark.");
    inRoots(
        root -> !root.isPublic() && application.requiresUnpack(root.archive()),
        "%s is marked requiresUnpack but holds protected classes, so it gets no real file. Move what needs the file into a jar of its own.");
    Archive web = application.webContent();
    if (web != null && web.size() > 0) {
      warnings.add(
          "the web content of "
              + web.name()
              + " (pages, JSPs and WEB-INF, without classes and libraries) is public, since the server reads it from a real file. Move what must stay secret onto the class path.");
    }
  }

  private boolean anyHas(String name) {
    return roots.stream().anyMatch(root -> has(root, name));
  }

  private static boolean has(RootPacker root, String name) {
    return root.archive().entries().containsKey(name);
  }

  private static boolean holds(RootPacker root, String folder, String... endings) {
    for (String name : root.archive().entries().keySet()) {
      for (String ending : endings) {
        if (name.endsWith(ending) && name.startsWith(folder)) {
          return true;
        }
      }
    }
    return false;
  }

  private void inClasses(Function<ClassScan, Stream<String>> classes, String warning) {
    List<String> places = new ArrayList<>();
    for (RootPacker root : roots) {
      classes
          .apply(root.scan())
          .findFirst()
          .ifPresent(name -> places.add(name + " in " + root.archive().name()));
    }
    warn(places, warning);
  }

  private void inRoots(Predicate<RootPacker> test, String warning) {
    warn(roots.stream().filter(test).map(root -> root.archive().name()).toList(), warning);
  }

  private void warn(List<String> places, String warning) {
    if (!places.isEmpty()) {
      warnings.add(
          warning.replace("%s", (places.size() > 1 ? "each of " : "") + Phrases.some(places)));
    }
  }
}

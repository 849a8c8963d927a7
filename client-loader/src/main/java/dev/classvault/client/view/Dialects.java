package dev.classvault.client.view;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.NameLookup;
import java.util.List;

/**
 * Chooses the form of a protected root's URLs. Some libraries take the usual form for a file's, yet
 * have another way to read, and get the form that leads them to it.
 */
final class Dialects {
  enum Form {
    JAR,
    /** In the root as a folder. */
    FOLDER,
    /** As {@link #JAR}, under the scheme {@link Urls#STREAMED}. */
    STREAMED_JAR,
    /** As if the entry were absent. */
    NONE
  }

  private static final String MICRONAUT_SERVICES = "META-INF/micronaut/";
  private static final String CAMEL = "org.apache.camel.";
  private static final String HELIDON = "io.helidon.webserver.staticcontent.";
  private static final String GRIZZLY = "org.glassfish.grizzly.http.server.";
  private static final String ARCH_UNIT = "com.tngtech.archunit.";

  /** Only a release with such a library pays for looking at the stack. */
  private final boolean dependsOnCaller;

  Dialects(NameLookup names) {
    boolean found = false;
    for (String library : List.of(CAMEL, HELIDON, GRIZZLY, ARCH_UNIT)) {
      found |= names.hasFolder(library.replace('.', '/'));
    }
    dependsOnCaller = found;
  }

  Form ofResource(String name, Entry entry) {
    if (name.startsWith(MICRONAUT_SERVICES)) {
      return Form.FOLDER;
    }
    String caller = dependsOnCaller ? caller() : "";
    if (caller.startsWith(CAMEL) && caller.contains("PackageScan") && Urls.isInstalled()) {
      return Form.STREAMED_JAR;
    }
    if (caller.startsWith(HELIDON) || caller.startsWith(GRIZZLY)) {
      // They would serve a folder as an empty file. Without one they ask for its index page.
      return entry.isFolder() ? Form.NONE : Form.FOLDER;
    }
    return Form.JAR;
  }

  /** ArchUnit, which Spring Modulith runs, refuses a class path with a scheme it does not know. */
  boolean wantsJarsOnClassPath() {
    return dependsOnCaller && caller().startsWith(ARCH_UNIT);
  }

  /** The class that asked, past the class loaders that it asked through. */
  private static String caller() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> !ClassLoader.class.isAssignableFrom(type))
                    .filter(type -> !type.getPackageName().equals(Dialects.class.getPackageName()))
                    .map(Class::getName)
                    .findFirst()
                    .orElse(""));
  }
}

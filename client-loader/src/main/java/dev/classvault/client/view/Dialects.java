package dev.classvault.client.view;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.NameLookup;

/**
 * Chooses the form of a protected entry's URL. Some libraries take every {@code jar:} URL for one
 * into a file, yet have another way to read, and get the form that leads them to it.
 */
final class Dialects {
  enum Form {
    JAR,
    /** In the root as a folder. */
    FOLDER,
    /** As {@link #JAR}, under the scheme {@link Urls#STREAMED}. */
    STREAMED_JAR
  }

  private static final String MICRONAUT_SERVICES = "META-INF/micronaut/";
  private static final String CAMEL = "org.apache.camel.";
  private static final String HELIDON_CONTENT = "io.helidon.webserver.staticcontent.";

  /** Only a release with such a library pays for looking at the stack. */
  private final boolean dependsOnCaller;

  Dialects(NameLookup names) {
    dependsOnCaller =
        names.hasFolder(CAMEL.replace('.', '/'))
            || names.hasFolder(HELIDON_CONTENT.replace('.', '/'));
  }

  Form of(String name, Entry entry) {
    if (name.startsWith(MICRONAUT_SERVICES)) {
      return Form.FOLDER;
    }
    String caller = dependsOnCaller ? caller() : "";
    if (caller.startsWith(CAMEL) && caller.contains("PackageScan") && Urls.isInstalled()) {
      return Form.STREAMED_JAR;
    }
    // Helidon would answer for a folder as for an empty file.
    return caller.startsWith(HELIDON_CONTENT) && !entry.isFolder() ? Form.FOLDER : Form.JAR;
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

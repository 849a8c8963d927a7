package dev.classvault.client.launch;

import dev.classvault.client.release.Release;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The release's security providers that the JVM's {@code java.security} lists. The launcher's
 * cryptography makes the JDK look for them before they can be found, and it never looks again.
 */
final class ConfiguredProviders {
  /**
   * @param name a class, or the name of a provider that is declared as a service
   * @param type the class of that name, if the release has it
   */
  private record Line(String name, String argument, @Nullable Class<?> type) {}

  private final ClassLoader loader;
  private final List<Line> lines = new ArrayList<>();
  private boolean mayHoldAny;

  /** Waits for the providers' download, which must precede the JDK's access to the loader. */
  ConfiguredProviders(Release release, ClassLoader loader) {
    this.loader = loader;
    release.bringDeclaredProviders();
    mayHoldAny = release.declaresProvider();
    String line;
    for (int i = 1; (line = Security.getProperty("security.provider." + i)) != null; i++) {
      String[] words = line.trim().split(" ", 2);
      boolean isClass = release.names().first(words[0].replace('.', '/') + ".class") != null;
      String argument = words.length > 1 ? words[1].trim() : "";
      lines.add(new Line(words[0], argument, isClass ? load(words[0]) : null));
      mayHoldAny |= isClass;
    }
  }

  private @Nullable Class<?> load(String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  /** Puts each in its place, unless it is there. Like the JDK, it skips one that cannot be made. */
  void install() {
    if (!mayHoldAny) {
      return;
    }
    Provider[] installed = Security.getProviders();
    int position = 1;
    for (Line line : lines) {
      boolean isThere = isAmong(installed, line.name());
      // One class may be listed again with another argument, and then has another name.
      boolean mayDiffer = line.type() != null && !line.argument().isEmpty();
      Provider made = isThere && !mayDiffer ? null : make(line);
      if (made != null) {
        Security.insertProviderAt(made, position);
      }
      if (isThere || made != null) {
        position++;
      }
    }
  }

  /** Configuring adds to a name, as in SunPKCS11-NSS. */
  private static boolean isAmong(Provider[] providers, String name) {
    for (Provider provider : providers) {
      if ((provider.getName() + "-").startsWith(name + "-")
          || name.equals(provider.getClass().getName())) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Provider make(Line line) {
    try {
      Class<?> type = line.type();
      Provider provider =
          type == null ? declared(line.name()) : (Provider) type.getConstructor().newInstance();
      return provider == null || line.argument().isEmpty()
          ? provider
          : provider.configure(expand(line.argument()));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  private @Nullable Provider declared(String name) {
    Iterator<Provider> providers = ServiceLoader.load(Provider.class, loader).iterator();
    while (providers.hasNext()) {
      try {
        Provider provider = providers.next();
        if (provider.getClass().getClassLoader() == loader && provider.getName().equals(name)) {
          return provider;
        }
      } catch (ServiceConfigurationError e) {
        // The JDK too goes on to the next.
      }
    }
    return null;
  }

  /** An argument may name system properties, as in {@code ${user.home}/token.cfg}. */
  private static String expand(String argument) {
    return Pattern.compile("\\$\\{(.+?)}")
        .matcher(argument.replace("${/}", "${file.separator}"))
        .replaceAll(
            found -> Matcher.quoteReplacement(System.getProperty(found.group(1), found.group())));
  }
}

package dev.classvault.client.jvm;

import java.io.File;
import java.security.Provider;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * Undoes two side effects of the launcher's work, so that the JDK reads these settings when the
 * application first needs them, as it would for the plain jar.
 */
public final class ReadOnceSettings {
  private static final String LIBRARIES = "jdk.internal.loader.NativeLibraries";
  private static final String PROVIDER = "sun.security.jca.ProviderConfig";

  private ReadOnceSettings() {}

  /**
   * File channels and ciphers load the native library "net", whose {@code JNI_OnLoad} reads {@code
   * java.net.preferIPv4Stack}. Once the library is registered under another name, its functions
   * stay linked, and {@code InetAddress} loads and initialises it again.
   */
  @SuppressWarnings("unchecked")
  public static void resetNetworkLibrary() throws ReflectiveOperationException {
    // Initialised now, or the launcher's first file lock would load the library again.
    Class.forName("sun.nio.ch.IOUtil");
    Object boot = JdkAccess.field("jdk.internal.loader.BootLoader", "NATIVE_LIBS").get(null);
    var libraries = (Map<String, Object>) JdkAccess.field(LIBRARIES, "libraries").get(boot);
    var loadedNames = (Set<String>) JdkAccess.field(LIBRARIES, "loadedLibraryNames").get(null);
    for (Map.Entry<String, Object> library : new HashMap<>(libraries).entrySet()) {
      String path = library.getKey();
      if (path.endsWith(File.separator + System.mapLibraryName("net"))) {
        libraries.put(path + " (launcher)", library.getValue());
        loadedNames.remove(path);
        libraries.remove(path);
      }
    }
  }

  /**
   * The launcher's ciphers made the JDK look for the providers that {@code java.security} lists
   * before it could find the application's. This lets it try those again.
   */
  public static void retrySecurityProviders() throws ReflectiveOperationException {
    Object list = JdkAccess.method("sun.security.jca.Providers", "getProviderList").invoke(null);
    for (Object config :
        (Object[]) JdkAccess.field("sun.security.jca.ProviderList", "configs").get(list)) {
      JdkAccess.field(PROVIDER, "tries").setInt(config, 0);
    }
    Object loader = JdkAccess.field(PROVIDER + "$ProviderLoader", "INSTANCE").get(null);
    JdkAccess.field(PROVIDER + "$ProviderLoader", "services")
        .set(loader, ServiceLoader.load(Provider.class, ClassLoader.getSystemClassLoader()));
  }
}

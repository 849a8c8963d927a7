package dev.classvault.client.boot;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Stands in as the system class loader, so that the JDK's look-ups through it reach the
 * application. It defines nothing: HotSpot takes no class of a system loader from a CDS archive.
 */
public final class SystemLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
    SecurityCheck.exitIfRestricted();
  }

  private final AgentJars agents;
  private final ClassLoader launcher;
  private volatile ClassLoader application;

  /** Called by the JVM with the built-in loader, whose class path is the launcher's jar. */
  public SystemLoader(ClassLoader builtIn) throws IOException {
    super(builtIn);
    agents = new AgentJars(builtIn);
    launcher = new LauncherLoader(new File(System.getProperty("java.class.path")), builtIn);
    application = agents;
  }

  /** The parent for the application's loader: the JDK, and the jars of any agents. */
  public ClassLoader base() {
    return agents;
  }

  public void attach(ClassLoader loader) {
    application = loader;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return (LauncherLoader.owns(name) ? launcher : application).loadClass(name);
  }

  @Override
  public @Nullable URL getResource(String name) {
    return application.getResource(name);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    return application.getResourceAsStream(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return application.getResources(name);
  }

  /** Called by the JVM for each agent, the launcher included. */
  void appendToClassPathForInstrumentation(String jar) throws MalformedURLException {
    if (!jar.equals(System.getProperty("java.class.path"))) {
      agents.add(new File(jar).toURI().toURL());
    }
  }

  private static final class AgentJars extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    AgentJars(ClassLoader parent) {
      super(new URL[0], parent);
    }

    void add(URL jar) {
      addURL(jar);
    }
  }
}

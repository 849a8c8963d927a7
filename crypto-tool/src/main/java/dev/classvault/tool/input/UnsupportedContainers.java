package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import java.util.List;

/** Refuses launchers and containers that need a real directory tree, or unpack classes to disk. */
final class UnsupportedContainers {
  private static final String FLAT = "Pack the application's own jars, with its real main class.";
  private static final String EMBED =
      "Pack an application that embeds its server, such as an executable Spring Boot jar or WAR.";

  /**
   * An unsupported launcher.
   *
   * @param prefix the start of its main class's name
   */
  private record KnownLauncher(String prefix, String noun, String remedy) {}

  private static final List<KnownLauncher> KNOWN =
      List.of(
          new KnownLauncher(
              "io.quarkus.bootstrap.",
              "Quarkus' fast-jar launcher",
              "Build with quarkus.package.jar.type=uber-jar."),
          new KnownLauncher("org.eclipse.equinox.launcher.", "the Equinox OSGi launcher", FLAT),
          new KnownLauncher("org.apache.felix.main.", "the Felix OSGi launcher", FLAT),
          new KnownLauncher("org.apache.karaf.main.", "the Karaf OSGi launcher", FLAT),
          new KnownLauncher("aQute.launcher.", "the bnd OSGi launcher", FLAT),
          new KnownLauncher("org.jboss.modules.", "JBoss Modules", FLAT),
          new KnownLauncher(
              "org.codehaus.plexus.classworlds.launcher.", "the Classworlds launcher", FLAT),
          new KnownLauncher(
              "org.eclipse.jdt.internal.jarinjarloader.", "Eclipse's jar-in-jar launcher", FLAT),
          new KnownLauncher("org.apache.catalina.startup.Bootstrap", "stand-alone Tomcat", EMBED),
          new KnownLauncher("org.eclipse.jetty.start.", "stand-alone Jetty", EMBED),
          new KnownLauncher("org.wildfly.core.jar.boot.", "WildFly's bootable jar", EMBED),
          new KnownLauncher("fish.payara.micro.", "Payara Micro", EMBED));

  private UnsupportedContainers() {}

  static void refuseLauncher(String mainClass, InputArchive first) {
    for (KnownLauncher known : KNOWN) {
      if (mainClass.startsWith(known.prefix())) {
        throw Failure.badData(
            first.name()
                + " starts through "
                + known.noun()
                + ", which needs the application in real folders, or unpacks it to disk.",
            known.remedy());
      }
    }
  }

  /**
   * Rejects a WAR, an EAR or a jar with {@code requiresUnpack} libraries. Call it for a first input
   * that is not handled as a {@link BootArchive}.
   */
  static void refuseLayout(InputArchive first, ArchiveReader reader) {
    for (ArchiveEntry entry : first.entries().values()) {
      String name = entry.name();
      if (name.startsWith("BOOT-INF/lib/") && reader.requiresUnpack(entry)) {
        throw Failure.badData(
            "the launcher of "
                + first.name()
                + " would unpack "
                + name
                + " to disk, since it is marked requiresUnpack.",
            "Name the Start-Class with --main, which replaces that launcher, or remove the mark.");
      }
      if (name.startsWith("WEB-INF/classes/")
          || name.startsWith("WEB-INF/lib/")
          || name.equals("META-INF/application.xml")) {
        throw Failure.badData(
            first.name()
                + " is made for a servlet container or application server, which would unpack it to disk.",
            EMBED);
      }
    }
  }
}

package dev.classvault.tool.input;

import dev.classvault.proto.failure.Failure;
import java.util.List;

/** Refuses launchers and containers that look for the application in files of their own. */
final class Containers {
  private static final String FLAT = "Pack the application's own jars, with its real main class.";
  private static final String EMBED =
      "Pack an application that embeds its server, such as an executable Spring Boot jar or WAR.";

  /**
   * @param prefix of the main class's name
   */
  private record Known(String prefix, String noun, String remedy) {}

  private static final List<Known> KNOWN =
      List.of(
          new Known(
              "org.springframework.boot.loader.",
              "a Spring Boot launcher other than JarLauncher and WarLauncher",
              "Name the Start-Class with --main, and give the jars of loader.path as further inputs."),
          new Known(
              "io.quarkus.bootstrap.",
              "Quarkus' fast-jar launcher",
              "Build with quarkus.package.jar.type=uber-jar."),
          new Known("org.eclipse.equinox.launcher.", "the Equinox OSGi launcher", FLAT),
          new Known("org.apache.felix.main.", "the Felix OSGi launcher", FLAT),
          new Known("org.apache.karaf.main.", "the Karaf OSGi launcher", FLAT),
          new Known("aQute.launcher.", "the bnd OSGi launcher", FLAT),
          new Known("org.jboss.modules.", "JBoss Modules", FLAT),
          new Known("org.codehaus.plexus.classworlds.launcher.", "the Classworlds launcher", FLAT),
          new Known("com.simontuffs.onejar.", "the One-JAR launcher", FLAT),
          new Known(
              "org.eclipse.jdt.internal.jarinjarloader.", "Eclipse's jar-in-jar launcher", FLAT),
          new Known("org.apache.catalina.startup.Bootstrap", "stand-alone Tomcat", EMBED),
          new Known("org.eclipse.jetty.start.", "stand-alone Jetty", EMBED),
          new Known("org.wildfly.core.jar.boot.", "WildFly's bootable jar", EMBED),
          new Known("fish.payara.micro.", "Payara Micro", EMBED));

  private Containers() {}

  static void refuseLauncher(String mainClass, Archive first) {
    for (Known known : KNOWN) {
      if (mainClass.startsWith(known.prefix())) {
        throw Failure.badData(
            first.name()
                + " starts through "
                + known.noun()
                + ", which reads the application from real files.",
            known.remedy());
      }
    }
  }

  /** For a first input that is not a Spring Boot archive. */
  static void refuseLayout(Archive first) {
    for (String name : first.entries().keySet()) {
      if (name.startsWith("BOOT-INF/classes/")) {
        throw Failure.badData(
            first.name()
                + " is laid out for Spring Boot, but does not start through a known launcher.",
            "Name the class that has the application's main method with --main.");
      }
      if (name.startsWith("WEB-INF/classes/")
          || name.startsWith("WEB-INF/lib/")
          || name.equals("META-INF/application.xml")) {
        throw Failure.badData(
            first.name()
                + " is made for a servlet container or application server, which would read it from a real file.",
            EMBED);
      }
    }
  }
}

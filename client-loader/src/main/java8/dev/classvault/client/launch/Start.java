package dev.classvault.client.launch;

import dev.classvault.common.failure.Failure;

/** The launcher's entry point. It is compiled for Java 8, so that an old Java is told so. */
public final class Start {
  private Start() {}

  public static void main(String[] arguments) throws Throwable {
    String version = System.getProperty("java.specification.version", "");
    if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
      System.err.println(
          "classvault: the application needs Java 17 or later, but this is Java " + version + ".");
      System.err.println("Install a newer Java, and set JAVA_HOME to it.");
      System.exit(Failure.SET_UP);
    }
    LauncherMain.run(arguments, AgentEntry.instrumentation);
  }
}

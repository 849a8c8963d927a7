package dev.classvault.client.jvm;

import dev.classvault.common.failure.Failure;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The launcher's {@link Instrumentation}, which its jar's manifest asks the JVM for. */
public final class JdkAccess {
  /** Untyped, so that this class loads on a Java that lacks the module. */
  private static volatile @Nullable Object instrumentation;

  private JdkAccess() {}

  public static void grant(@Nullable Object given) {
    instrumentation = given;
  }

  public static Instrumentation instrumentation() {
    Object granted = instrumentation;
    if (granted == null) {
      throw ModuleLayer.boot().findModule("java.instrument").isEmpty()
          ? Failure.setUp("this Java lacks the module java.instrument.", "Use a Java that has it.")
          : Failure.setUp(
              "the launcher was started on a class path.",
              "Start it with its script or with java -jar.");
    }
    return (Instrumentation) granted;
  }

  /** Opens a package of {@code java.base} to the launcher, and not to the application. */
  public static void open(String packageName) {
    open(Object.class.getModule(), packageName);
  }

  public static void open(Module module, String packageName) {
    instrumentation()
        .redefineModule(
            module,
            Set.of(),
            Map.of(),
            Map.of(packageName, Set.of(JdkAccess.class.getModule())),
            Set.of(),
            Map.of());
  }
}

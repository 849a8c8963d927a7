package dev.classvault.client.launch;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Takes the JVM's {@link Instrumentation} before {@link Start} runs, and so on any Java. */
public final class AgentEntry {
  @SuppressWarnings("NonFinalStaticField")
  static volatile @Nullable Object instrumentation;

  private AgentEntry() {}

  public static void agentmain(@Nullable String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void premain(@Nullable String options, Instrumentation given) {
    instrumentation = given;
  }
}

package dev.classvault.client.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Starts other JVMs from the launcher's. */
public final class ChildJvm {
  /** Every JVM reads options from these. */
  public static final List<String> OPTION_VARIABLES =
      List.of(
          "JAVA_TOOL_OPTIONS",
          "JDK_JAVA_OPTIONS",
          "_JAVA_OPTIONS",
          "OPENJ9_JAVA_OPTIONS",
          "IBM_JAVA_OPTIONS");

  /**
   * Has the callers of the AES and SHA instructions compiled early, which decrypts four times as
   * fast.
   */
  public static final List<String> COMPILER_HINTS =
      List.of(
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.GHASH::update,0.001",
          "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.CounterMode::crypt,0.001",
          "-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.SHA2::implCompress,0.001");

  /** For every JVM that holds a key. */
  public static final List<String> GUARDS =
      List.of("-XX:+DisableAttachMechanism", "-XX:-CreateCoredumpOnCrash");

  private ChildJvm() {}

  /** This Java, for work of the launcher's own. It gets none of the customer's options. */
  public static ProcessBuilder helper(List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(arguments));
    builder.command().addAll(0, GUARDS);
    builder.command().add(0, RunningJvm.java().getPath());
    builder.environment().keySet().removeAll(OPTION_VARIABLES);
    return builder;
  }

  /** Starts a process whose three streams are all pipes or all inherited. */
  public static Process start(ProcessBuilder builder) throws IOException {
    try {
      return new UnixProcess(builder);
    } catch (InvocationTargetException e) {
      throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
    } catch (ReflectiveOperationException notUnix) {
      return builder.start();
    }
  }

  /**
   * The bytes that a JVM decodes to this text on its command line. In the C locale it decodes each
   * byte beyond ASCII to the replacement character.
   */
  public static byte[] encode(String text) {
    Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding"));
    return charset.equals(US_ASCII)
        ? text.replace('\ufffd', '\u00ff').getBytes(ISO_8859_1)
        : text.getBytes(charset);
  }
}

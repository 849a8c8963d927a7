package dev.classvault.client.jvm;

import dev.classvault.client.launch.Supervisor;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.cache.AppCache;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.wire.Limits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This process's {@code CLASSVAULT_LICENSE}. A license's text is kept out of the environment of
 * every JVM that the launcher starts, because a JVM cannot change its own, and its children inherit
 * it.
 */
public final class LicenseVariable {
  /**
   * A one-time key in hex, then the name of a file that holds the text under it. The receiver
   * deletes the file before any application runs, which leaves the key worthless.
   */
  private static final String HAND_OVER = "CLASSVAULT_LICENSE_HAND_OVER";

  /** From the start script: its process id, a colon, and the descriptor that holds the text. */
  private static final String DESCRIPTOR = "CLASSVAULT_LICENSE_FD";

  private static final int KEY_DIGITS = 2 * Secret.LENGTH;

  /** Kept, since neither a pipe nor a hand-over can be read twice. */
  private static @Nullable String value;

  private LicenseVariable() {}

  /** A license's text, a file's name, or empty. */
  public static synchronized String value() {
    if (value == null) {
      String variable = System.getenv().getOrDefault(LicenseFile.VARIABLE, "");
      String descriptor = System.getenv().getOrDefault(DESCRIPTOR, "");
      if (variable.isEmpty() && !descriptor.isEmpty() && isForThisProcess(descriptor)) {
        variable = "/dev/fd/" + descriptor.substring(descriptor.indexOf(':') + 1);
      }
      // A shell's <(command) gives a descriptor too.
      value =
          variable.isEmpty()
              ? receive(System.getenv().getOrDefault(HAND_OVER, ""))
              : variable.startsWith("/dev/fd/")
                  ? LicenseFile.fromVariable(variable).text()
                  : variable;
    }
    return value;
  }

  /**
   * The script's process becomes the JVM, or a wrapper of Java that starts the JVM as its child.
   */
  private static boolean isForThisProcess(String descriptor) {
    ProcessHandle self = ProcessHandle.current();
    ProcessHandle parent = self.parent().orElse(self);
    return descriptor.startsWith(self.pid() + ":")
        || (descriptor.startsWith(parent.pid() + ":")
            && !parent.info().command().orElse("").endsWith("/java"));
  }

  /** For the background process, which gets the value through its standard input. */
  public static synchronized void set(String given) {
    value = given;
  }

  /** Empty if the file is gone, as it is for a launcher that an application starts. */
  private static String receive(String handOver) {
    if (handOver.length() <= KEY_DIGITS) {
      return "";
    }
    File file = new File(handOver.substring(KEY_DIGITS));
    byte[] box = AppCache.read(file, Limits.SEALED_BYTES);
    Secret key = new Secret(HexFormat.of().parseHex(handOver, 0, KEY_DIGITS));
    byte[] text = box == null ? null : EncryptedFile.decrypt(Kind.LICENSE_FILE, key, box);
    if (text == null) {
      return "";
    }
    file.delete();
    return new String(text, UTF_8);
  }

  /**
   * Gives a license's text to a second JVM with this environment. Returns the file to delete when
   * that JVM has ended, if there is one.
   */
  static @Nullable File handOver(Map<String, String> environment, AppCache cache) {
    String text = value();
    if (!LicenseFile.isText(text)) {
      return null;
    }
    Secret key = Secret.random();
    File file = null;
    try {
      file = Supervisor.privateFile(cache);
      Files.write(
          file.toPath(), EncryptedFile.encrypt(Kind.LICENSE_FILE, key, text.getBytes(UTF_8)));
      environment.remove(LicenseFile.VARIABLE);
      environment.put(HAND_OVER, HexFormat.of().formatHex(key.reveal()) + file);
    } catch (IOException e) {
      // With nowhere to write, the environment is the only way left.
      environment.put(LicenseFile.VARIABLE, text);
    }
    return file;
  }
}

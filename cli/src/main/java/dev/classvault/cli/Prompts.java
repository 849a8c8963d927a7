package dev.classvault.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.PublisherSettings;
import java.io.Console;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads passphrases, confirmations and lists from the environment, the terminal or stdin. A
 * passphrase never comes from the command line.
 */
final class Prompts {
  private static final String NEW_PASSPHRASE_VARIABLE = "CLASSVAULT_NEW_PASSPHRASE";
  private static final int LONGEST_INPUT = 16 << 20;

  private Prompts() {}

  static String passphrase() {
    return PublisherSettings.variable(PublisherSettings.PASSPHRASE_VARIABLE)
        .orElseGet(() -> ask("Passphrase: ", PublisherSettings.PASSPHRASE_VARIABLE));
  }

  /**
   * The passphrase for new keys. CLASSVAULT_PASSPHRASE has priority, since later commands will read
   * it.
   */
  static String firstPassphrase() {
    return PublisherSettings.variable(PublisherSettings.PASSPHRASE_VARIABLE)
        .orElseGet(Prompts::newPassphrase);
  }

  static String newPassphrase() {
    return PublisherSettings.variable(NEW_PASSPHRASE_VARIABLE)
        .or(() -> PublisherSettings.variable(PublisherSettings.PASSPHRASE_VARIABLE))
        .orElseGet(Prompts::askTwice);
  }

  private static String askTwice() {
    String first = ask("New passphrase: ", NEW_PASSPHRASE_VARIABLE);
    if (!first.equals(ask("The same again: ", NEW_PASSPHRASE_VARIABLE))) {
      throw Failure.usage("the two passphrases differ.", "Run the command again.");
    }
    return first;
  }

  /** Whether the user types yes. False if there is no terminal. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean confirms(String question) {
    Console console = System.console();
    String answer = console == null ? null : console.readLine("%s Type yes to go on: ", question);
    return answer != null && answer.strip().equalsIgnoreCase("yes");
  }

  /**
   * The whitespace-separated words on stdin, with any line endings and an optional byte-order mark.
   */
  static List<String> words() throws IOException {
    byte[] bytes = System.in.readNBytes(LONGEST_INPUT + 1);
    if (bytes.length > LONGEST_INPUT) {
      throw Failure.usage(
          "stdin holds more than " + (LONGEST_INPUT >> 20) + " MiB.", "Give it in parts.");
    }
    // Both UTF-16 byte-order marks start with a byte that is invalid in UTF-8.
    boolean isUtf16 = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
    return Pattern.compile("[\\s\\h\\uFEFF]+")
        .splitAsStream(new String(bytes, isUtf16 ? UTF_16 : UTF_8))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  // Some JDKs provide a console without a terminal. It then reads stdin, which works here too.
  @SuppressWarnings("SystemConsoleNull")
  private static String ask(String prompt, String variable) {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword(prompt);
    if (typed == null) {
      throw PublisherSettings.noPassphrase(variable);
    }
    return new String(typed);
  }
}

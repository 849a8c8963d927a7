package dev.classvault.cli;

import dev.classvault.proto.failure.Failure;
import dev.classvault.tool.Settings;
import java.io.Console;

/** Passphrases, from the environment or the terminal and never from the command line. */
final class Prompts {
  private static final String NEW_PASSPHRASE_VARIABLE = "CLASSVAULT_NEW_PASSPHRASE";

  private Prompts() {}

  static String passphrase() {
    return Settings.variable(Settings.PASSPHRASE_VARIABLE)
        .orElseGet(() -> ask("Passphrase: ", Settings.PASSPHRASE_VARIABLE));
  }

  /** The one that later commands will read from the environment, if it is there. */
  static String firstPassphrase() {
    return Settings.variable(Settings.PASSPHRASE_VARIABLE).orElseGet(Prompts::newPassphrase);
  }

  static String newPassphrase() {
    return Settings.variable(NEW_PASSPHRASE_VARIABLE)
        .or(() -> Settings.variable(Settings.PASSPHRASE_VARIABLE))
        .orElseGet(Prompts::askTwice);
  }

  private static String askTwice() {
    String first = ask("New passphrase: ", NEW_PASSPHRASE_VARIABLE);
    if (!first.equals(ask("The same again: ", NEW_PASSPHRASE_VARIABLE))) {
      throw Failure.usage("the two passphrases differ.", "Run the command again.");
    }
    return first;
  }

  // On some JDKs a console exists without a terminal, and then reads stdin, which serves as well.
  @SuppressWarnings("SystemConsoleNull")
  private static String ask(String prompt, String variable) {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword(prompt);
    if (typed == null) {
      throw Settings.noPassphrase(variable);
    }
    return new String(typed);
  }
}

package dev.classvault.cli;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints an error as a cause and a remedy, and returns the exit code. */
final class ErrorReporter {
  private ErrorReporter() {}

  static int usage(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (e.getCause() instanceof Failure failure) {
      return report(failure);
    }
    if (!command.getSubcommands().isEmpty() && !(e instanceof UnmatchedArgumentException)) {
      command.usage(command.getErr());
      return Failure.USAGE;
    }
    String name = command.getCommandSpec().qualifiedName();
    String message = String.valueOf(e.getMessage());
    String problem = Character.toLowerCase(message.charAt(0)) + message.substring(1) + ".";
    String remedy =
        e instanceof UnmatchedArgumentException
                && List.of("try", "run").contains(command.getCommandName())
            ? "Put the application's own arguments after --, or see `" + name + " --help`."
            : "See `" + name + " --help`.";
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      boolean isOption = word.startsWith("-");
      Set<String> known =
          isOption
              ? command.getCommandSpec().optionsMap().keySet()
              : command.getSubcommands().keySet();
      problem =
          "`"
              + name
              + "` has no "
              + (isOption ? "option" : known.isEmpty() ? "argument" : "command")
              + " \""
              + word
              + "\".";
      remedy =
          TypoSuggestions.nearest(word, known)
              .map(near -> "Did you mean `" + near + "`?")
              .orElse(remedy);
    }
    return report(Failure.usage(problem, remedy));
  }

  static int execution(Exception e) throws Exception {
    if (e instanceof Failure failure) {
      return report(failure);
    }
    if (e instanceof UncheckedIOException unchecked) {
      return execution(requireNonNull(unchecked.getCause()));
    }
    if (e instanceof InvalidPathException path) {
      return report(
          Failure.usage("\"" + path.getInput() + "\" is not a path.", "Check it, and the locale."));
    }
    if (e instanceof IOException io) {
      return report(
          Failure.setUp(describe(io) + ".", "Put that right, and run the command again."));
    }
    throw e;
  }

  private static String describe(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "no permission to use " + e.getMessage();
    }
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + " does not exist";
    }
    if (e instanceof FileAlreadyExistsException || e instanceof NotDirectoryException) {
      return e.getMessage() + " is a file, where a folder is needed";
    }
    return "cannot read or write"
        + (e instanceof FileSystemException ? " " : ": ")
        + e.getMessage();
  }

  private static int report(Failure failure) {
    Terminal.report(failure);
    return failure.exitCode();
  }
}

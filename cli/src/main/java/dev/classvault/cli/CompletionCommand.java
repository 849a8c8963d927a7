package dev.classvault.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a completion script for bash and zsh.",
    footer = {"%nExample:", "  source <(classvault completion)"})
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("classvault", Main.fullParser()));
    System.out.flush();
  }
}

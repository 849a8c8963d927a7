package dev.classvault.cli;

import picocli.CommandLine.Command;

import picocli.AutoComplete;

@Command(
    description = "Print a completion script for bash and zsh.",
    footer = {"%nExample:", "  source <(classvault completion)"})
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("classvault", Main.wholeParser()));
    System.out.flush();
  }
}

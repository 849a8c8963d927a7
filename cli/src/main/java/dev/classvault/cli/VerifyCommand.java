package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.audit.StoreVerifier;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Check every signature and hash in the store, and name what is damaged.",
    footer = {"%nExample:", "  classvault verify --store s3://releases/shop"})
final class VerifyCommand implements Callable<Integer> {
  @Mixin JsonOption json = new JsonOption();
  @Mixin StoreOption store = new StoreOption();

  @Override
  public Integer call() throws IOException {
    StoreVerifier.Report report;
    try (Publisher publisher = store.open()) {
      report = publisher.verify();
    }
    if (json.wanted) {
      json.print(report);
    } else {
      report.faults().forEach(Terminal::print);
      Terminal.print(
          "Checked "
              + Table.count(report.apps(), "app")
              + ", "
              + Table.count(report.releases(), "release")
              + ", "
              + Table.count(report.objects(), "object")
              + " and "
              + Table.count(report.licenses(), "license")
              + ": "
              + Table.count(report.faults().size(), "fault")
              + ".");
    }
    if (!report.faults().isEmpty()) {
      throw Failure.badData(
          "the store is damaged; the first fault is " + report.faults().get(0),
          "Do what each fault says; restore any other from a backup, or pack its input again.");
    }
    return 0;
  }
}

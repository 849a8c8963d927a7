package dev.classvault.cli;

import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.license.LicenseStatus;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Licenses as text and as JSON. */
final class LicenseView {
  private LicenseView() {}

  static Table table(List<LicenseStatus> licenses) {
    Table table = new Table().row("ID", "STATE", "APP", "CHANNEL", "EXPIRES", "CUSTOMER");
    for (LicenseStatus license : licenses) {
      LicenseTerms terms = license.terms();
      table.row(
          terms.id(),
          license.state().word(),
          terms.app(),
          terms.channel(),
          expires(license),
          terms.customer());
    }
    return table;
  }

  static Table details(LicenseStatus license) {
    LicenseTerms terms = license.terms();
    return new Table()
        .row("Id", terms.id())
        .row("State", license.state().word())
        .row("Customer", terms.customer())
        .row("App", terms.app())
        .row("Channel", terms.channel())
        .row("Issued", Instant.ofEpochSecond(terms.issued()))
        .row("Expires", expires(license))
        .row("Offline", Durations.format(terms.offline()))
        .row("Recheck", Durations.format(terms.recheck()))
        .row("Servers", String.join(" ", terms.servers()));
  }

  static Object json(LicenseStatus license) {
    LicenseTerms terms = license.terms();
    return JsonOption.object(
        "id", terms.id(),
        "state", license.state().word(),
        "customer", terms.customer(),
        "app", terms.app(),
        "channel", terms.channel(),
        "issued", Instant.ofEpochSecond(terms.issued()).toString(),
        "expires", Objects.toString(license.lastDay(), null),
        "offlineSeconds", terms.offline(),
        "recheckSeconds", terms.recheck(),
        "servers", terms.servers());
  }

  private static String expires(LicenseStatus license) {
    return Objects.toString(license.lastDay(), "never");
  }
}

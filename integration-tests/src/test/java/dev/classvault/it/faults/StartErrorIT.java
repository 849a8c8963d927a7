package dev.classvault.it.faults;

import dev.classvault.junit.Outcome;
import dev.classvault.tool.license.LicenseRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StartErrorIT extends Scenario {
  private Customer customer;

  @BeforeEach
  void sell() throws IOException {
    publish(1);
    customer = customer();
  }

  private Outcome launchWith(Path license) throws IOException {
    return customer.script().env("CLASSVAULT_LICENSE", license.toString()).run();
  }

  @Test
  void missingLicenseExitsWith78() throws IOException {
    Files.delete(customer.launcher().license());

    assertStopped(customer.script().run(), 78, "cannot read the license file");
  }

  @Test
  void cutLicenseExitsWith65() throws IOException {
    Damage.CUT.applyTo(customer.launcher().license());

    assertStopped(customer.script().run(), 65, "is cut short");
  }

  @Test
  void licenseWithAChangedCharacterIsDamagedEvenWithAWarmCache() throws Exception {
    customer.readAll();
    Path file = customer.launcher().license();
    String text = Files.readString(file);
    for (int at = text.indexOf('\n') + 11; at < text.indexOf("-----END") - 4; at += 65) {
      StringBuilder changed = new StringBuilder(text);
      changed.setCharAt(at, text.charAt(at) == 'A' ? 'B' : 'A');
      Files.writeString(file, changed);

      assertRefused(() -> customer.embedding().open(), 65, "is damaged");
    }
  }

  @Test
  void licenseForAnotherAppExitsWith77() throws IOException {
    Customer other = customer(LicenseRequest.of("atlas", "Example Ltd", vault.serverUrl()));

    assertStopped(launchWith(other.launcher().license()), 77, "is for atlas");
  }

  @Test
  void revokedLicenseExitsWith77() throws IOException {
    vault.publisher().revoke(customer.id());

    assertStopped(customer.script().run(), 77, customer.id() + " (Example Ltd) was revoked");
  }

  @Test
  void unreachableServerExitsWith69() throws IOException {
    vault.stopServer();

    assertStopped(customer.script().run(), 69, "cannot reach the class server (https://localhost:");
  }
}

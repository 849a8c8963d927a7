package dev.classvault.tool.license;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a new license.
 *
 * @param servers https URLs, in the order in which clients try them
 * @param expires the last valid day, in UTC; null for never
 * @param offline how long after a check the application may start from the cache while no server
 *     answers
 * @param recheck how long after a check a launch may skip the server
 */
public record LicenseRequest(
    String app,
    String channel,
    String customer,
    List<String> servers,
    @Nullable LocalDate expires,
    Duration offline,
    Duration recheck) {
  public static final Duration DEFAULT_OFFLINE = Duration.ofDays(3);
  private static final int LONGEST_CUSTOMER = 1000;

  public LicenseRequest {
    Names.check("app", app);
    Names.check("channel", channel);
    if (customer.isBlank() || customer.length() > LONGEST_CUSTOMER) {
      throw Failure.usage(
          "the customer's name is empty or longer than " + LONGEST_CUSTOMER + " characters.",
          "Give one as in --to \"Example Ltd\".");
    }
    if (customer.indexOf('\uFFFD') >= 0) {
      throw Failure.usage(
          "the customer's name has characters that this locale cannot read.",
          "Set LC_ALL to a UTF-8 locale, and try again.");
    }
    if (servers.isEmpty()) {
      throw Failure.usage("a license needs a server.", "Name one with --server.");
    }
    servers = servers.stream().map(LicenseRequest::serverUrl).distinct().toList();
  }

  /** A license for the default channel that never expires. */
  public static LicenseRequest of(String app, String customer, String... servers) {
    return new LicenseRequest(
        app,
        Names.DEFAULT_CHANNEL,
        customer,
        List.of(servers),
        null,
        DEFAULT_OFFLINE,
        Duration.ZERO);
  }

  public LicenseRequest onChannel(String name) {
    return new LicenseRequest(app, name, customer, servers, expires, offline, recheck);
  }

  public LicenseRequest expiring(@Nullable LocalDate lastDay) {
    return new LicenseRequest(app, channel, customer, servers, lastDay, offline, recheck);
  }

  public LicenseRequest withGrace(Duration offlineSpan, Duration recheckSpan) {
    return new LicenseRequest(app, channel, customer, servers, expires, offlineSpan, recheckSpan);
  }

  /** The terms of the license with this secret, issued now. */
  public LicenseTerms terms(VerifiedStore store, Secret secret, ChannelPosition minimum)
      throws IOException {
    return new LicenseTerms(
        app,
        channel,
        customer,
        store.clock().instant().getEpochSecond(),
        Renewal.firstRefusedSecond(expires),
        Renewal.seconds(offline),
        Renewal.seconds(recheck),
        Token.of(secret).hash(),
        Grant.publicKey(secret),
        servers,
        store.keyring().authority(),
        minimum);
  }

  private static String serverUrl(String typed) {
    URI url;
    try {
      url = new URI(typed.strip());
    } catch (URISyntaxException e) {
      throw badUrl();
    }
    if (!"https".equalsIgnoreCase(url.getScheme())
        || url.getHost() == null
        || url.getPort() == 0
        || url.getPort() > 65_535
        || url.getRawUserInfo() != null
        || url.getRawQuery() != null
        || url.getRawFragment() != null) {
      throw badUrl();
    }
    return "https" + url.toASCIIString().substring("https".length()).replaceFirst("/+$", "");
  }

  /** The message omits the URL, since it may contain a password. */
  private static Failure badUrl() {
    return Failure.usage(
        "a server must be an https URL with a host, and with no password or query.",
        "Give it as in --server https://apps.example.com:8443.");
  }
}

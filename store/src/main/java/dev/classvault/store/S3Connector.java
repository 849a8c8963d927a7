package dev.classvault.store;

import static java.util.Objects.requireNonNullElse;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Creates an {@link S3Store} from a location and the AWS SDK's default settings, and checks that it
 * works.
 */
final class S3Connector {
  private static final Pattern LOCATION =
      Pattern.compile("(?i:s3)://([A-Za-z0-9][\\w.-]*)(?:/(.*?))?/*");
  private static final int CONNECTIONS = 128;
  private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(15);

  private S3Connector() {}

  static Store connect(String location, boolean forPublishing) {
    Matcher parts = LOCATION.matcher(location);
    String prefix = parts.matches() ? requireNonNullElse(parts.group(2), "") : null;
    if (prefix == null || !(prefix.isEmpty() || ObjectNames.isValid(prefix))) {
      // The message omits the location, since it may contain credentials.
      throw Failure.usage(
          "what --store or CLASSVAULT_STORE gives is not the location of a store.",
          "Give a folder, or s3://bucket/prefix with letters, digits, '.', '_' and '-' between the"
              + " slashes.");
    }
    S3Store store;
    try {
      store = new S3Store(client(), parts.group(1), prefix.isEmpty() ? "" : prefix + "/");
    } catch (SdkException | IllegalArgumentException e) {
      throw unusable(location, e);
    }
    try {
      store.checkAccess();
      if (!forPublishing || store.honoursConditions()) {
        return store;
      }
    } catch (IOException e) {
      store.close();
      throw unusable(location, e);
    }
    store.close();
    throw Failure.setUp(
        "the store at "
            + location
            + " does not honour conditional writes, so a publish or a"
            + " revocation could be lost.",
        "Use a service that supports If-None-Match and If-Match on PUT, or a folder.");
  }

  private static Failure unusable(String location, Exception cause) {
    return Failure.setUp(
        "cannot use the store at " + location + ": " + cause.getMessage() + ".",
        "Check the bucket, the credentials, AWS_REGION and, unless it is on AWS, AWS_ENDPOINT_URL.");
  }

  private static S3Client client() {
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .maxConnections(CONNECTIONS)
                    .socketTimeout(SOCKET_TIMEOUT)
                    .expectContinueEnabled(false))
            // Many services lack the newer checksums. A PUT carries MD5, and readers check hashes.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    if (hasCustomEndpoint()) {
      // S3-compatible services seldom have virtual-hosted buckets, and mostly ignore the region.
      builder
          .forcePathStyle(true)
          .region(
              new AwsRegionProviderChain(
                      new SystemSettingsRegionProvider(),
                      new AwsProfileRegionProvider(),
                      () -> Region.US_EAST_1)
                  .getRegion());
    }
    return builder.build();
  }

  /** Looks where the SDK does: system properties, the environment, then the profile. */
  private static boolean hasCustomEndpoint() {
    return AwsClientEndpointProvider.builder()
        .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
        .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
        .serviceProfileProperty("s3")
        .resolveFromOverrides()
        .isPresent();
  }
}

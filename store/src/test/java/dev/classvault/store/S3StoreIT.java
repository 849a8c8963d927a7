package dev.classvault.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The contract, on a real S3 server. */
class S3StoreIT extends StoreContract {
  private final String location =
      "s3://" + System.getProperty("s3.bucket") + "/" + UUID.randomUUID();

  @Override
  Store open() {
    return Stores.openForPublishing(location);
  }

  @Test
  void openOfAMissingBucketFailsWithItsName() {
    assertThatThrownBy(() -> Stores.open("s3://classvault-absent/x"))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContainingAll("s3://classvault-absent/x", "bucket does not exist");
  }
}

package dev.classvault.store;

import dev.classvault.proto.wire.Limits;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.Md5Utils;

/** A store under a prefix of an S3 bucket. It requires strong consistency and conditional PUTs. */
final class S3Store implements Store {
  private interface Call<T> {
    T run() throws IOException;
  }

  private record Version(byte[] bytes, String etag) {}

  /** The metadata field that holds a unique id for each write. */
  private static final String WRITE_ID = "classvault-write";

  private static final int CONFLICT_ATTEMPTS = 8;

  private final S3Client s3;
  private final String bucket;
  private final String root;

  /** Takes ownership of the client. {@code root} is empty or ends with a slash. */
  S3Store(S3Client s3, String bucket, String root) {
    this.s3 = s3;
    this.bucket = bucket;
    this.root = root;
  }

  private String key(String name) {
    return root + ObjectNames.check(name);
  }

  @Override
  public byte @Nullable [] get(String name) throws IOException {
    return call(key(name), () -> read(name)).map(Version::bytes).orElse(null);
  }

  /**
   * Only NoSuchKey means that the object is absent. A missing bucket or a proxy's 404 is an error.
   */
  private Optional<Version> read(String name) throws IOException {
    try (ResponseInputStream<GetObjectResponse> in =
        s3.getObject(get -> get.bucket(bucket).key(key(name)))) {
      Long length = in.response().contentLength();
      byte[] bytes =
          length != null && length <= Limits.SEALED_BYTES
              ? BoundedReads.read(in, length.intValue())
              : in.readNBytes(length == null ? Limits.SEALED_BYTES + 1 : 0);
      long size = length == null ? bytes.length : length;
      if (size > Limits.SEALED_BYTES) {
        in.abort();
      }
      ObjectNames.checkSize(name, size);
      return Optional.of(new Version(bytes, in.response().eTag()));
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean exists(String name) throws IOException {
    return call(key(name), () -> head(key(name))).isPresent();
  }

  private Optional<HeadObjectResponse> head(String key) {
    try {
      return Optional.of(s3.headObject(head -> head.bucket(bucket).key(key)));
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean putIfAbsent(String name, byte[] data) throws IOException {
    ObjectNames.checkSize(name, data.length);
    return call(key(name), () -> put(key(name), data, null));
  }

  @Override
  public boolean compareAndSwap(String name, byte[] expected, byte[] replacement)
      throws IOException {
    ObjectNames.checkSize(name, replacement.length);
    Optional<Version> found = call(key(name), () -> read(name));
    return found.isPresent()
        && Arrays.equals(found.get().bytes(), expected)
        && call(key(name), () -> put(key(name), replacement, found.get().etag()));
  }

  /** Writes if the object has this ETag or, for a null ETag, if it does not exist. */
  private boolean put(String key, byte[] data, @Nullable String etag) {
    String writeId = UUID.randomUUID().toString();
    PutObjectRequest.Builder request =
        PutObjectRequest.builder()
            .bucket(bucket)
            .key(key)
            .metadata(Map.of(WRITE_ID, writeId))
            // Object Lock demands a checksum, and this is the one that every service knows.
            .contentMD5(Md5Utils.md5AsBase64(data));
    request = etag == null ? request.ifNoneMatch("*") : request.ifMatch(etag);
    for (int attempt = 1; ; attempt++) {
      try {
        s3.putObject(request.build(), RequestBody.fromBytes(data));
        return true;
      } catch (NoSuchKeyException deleted) {
        return false;
      } catch (S3Exception e) {
        if (e.statusCode() == HttpURLConnection.HTTP_PRECON_FAILED) {
          // The SDK retries a request whose response was lost, so this write may have failed
          // against itself.
          return head(key).filter(now -> writeId.equals(now.metadata().get(WRITE_ID))).isPresent();
        }
        // 409 means that another write was in progress, and this one can be retried.
        if (e.statusCode() != HttpURLConnection.HTTP_CONFLICT || attempt == CONFLICT_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(10_000_000L << attempt));
      }
    }
  }

  @Override
  public List<Item> list(String prefix) throws IOException {
    List<Item> items = new ArrayList<>();
    forEachItem(prefix, items::add);
    return items;
  }

  @Override
  public void forEachName(String prefix, Consumer<String> action) throws IOException {
    forEachItem(prefix, item -> action.accept(item.name()));
  }

  private void forEachItem(String prefix, Consumer<Item> action) throws IOException {
    String keyPrefix = root + ObjectNames.checkPrefix(prefix);
    call(
        keyPrefix,
        () -> {
          for (S3Object row :
              s3.listObjectsV2Paginator(list -> list.bucket(bucket).prefix(keyPrefix)).contents()) {
            String name = row.key().substring(root.length());
            if (ObjectNames.isValid(name)) {
              action.accept(new Item(name, row.size(), row.lastModified()));
            }
          }
          return true;
        });
  }

  @Override
  public void delete(String name) throws IOException {
    remove(key(name));
  }

  private void remove(String key) throws IOException {
    call(key, () -> s3.deleteObject(delete -> delete.bucket(bucket).key(key)));
  }

  /**
   * Checks the permission to list, without which S3 answers 403 instead of 404 for a missing
   * object.
   */
  void checkAccess() throws IOException {
    call(root, () -> s3.listObjectsV2(list -> list.bucket(bucket).prefix(root).maxKeys(1)));
  }

  /** Tests whether the service enforces conditional PUTs, using a temporary hidden key. */
  boolean honoursConditions() throws IOException {
    String key = root + ".probe-" + UUID.randomUUID();
    boolean honoured =
        call(
            key,
            () -> {
              String etag =
                  put(key, new byte[] {1}, null)
                      ? head(key).map(HeadObjectResponse::eTag).orElse(null)
                      : null;
              return etag != null
                  && !put(key, new byte[] {2}, null)
                  && put(key, new byte[] {3}, etag)
                  && !put(key, new byte[] {4}, etag);
            });
    remove(key);
    return honoured;
  }

  private <T> T call(String key, Call<T> call) throws IOException {
    try {
      return call.run();
    } catch (SdkException | IOException e) {
      throw new IOException("s3://" + bucket + "/" + key + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    s3.close();
  }

  @Override
  public String toString() {
    return "s3://" + bucket + "/" + root;
  }
}

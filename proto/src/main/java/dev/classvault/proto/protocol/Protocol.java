package dev.classvault.proto.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Hash;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** The paths and media types of the HTTP interface. */
public final class Protocol {
  public static final String APPS = "/v1/apps/";

  /**
   * The content type of every successful response. A 200 with another type is not from a classvault
   * server.
   */
  public static final String OBJECT_TYPE = "application/vnd.classvault";

  /** The content type of a response whose body is a {@link Refusal}. */
  public static final String REFUSAL_TYPE = "application/vnd.classvault.refusal";

  private Protocol() {}

  /**
   * GET: a {@link LaunchResponse}, without the manifest if the channel still names release {@code
   * have}.
   */
  public static String launch(String app, @Nullable String have) {
    return APPS + app + "/launch" + (have == null ? "" : "?have=" + have);
  }

  /** GET: the sealed block that holds the class. */
  public static String classByName(String app, String release, String className, Hash block) {
    String encoded = URLEncoder.encode(className, UTF_8).replace("+", "%20");
    return release(app, release) + "/classes/" + encoded + "?block=" + block;
  }

  /** GET: any sealed object of the release. */
  public static String block(String app, String release, Hash hash) {
    return blocks(app, release) + "/" + hash;
  }

  /**
   * POST, with hashes of 32 bytes each as the body: those objects in that order, each prefixed by
   * its length in four big-endian bytes. Length 0 means that the server lacks it.
   */
  public static String blocks(String app, String release) {
    return release(app, release) + "/blocks";
  }

  private static String release(String app, String release) {
    return APPS + app + "/releases/" + release;
  }
}

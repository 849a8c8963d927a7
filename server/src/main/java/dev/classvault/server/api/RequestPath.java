package dev.classvault.server.api;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.server.monitor.AccessRecord.Kind;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed request path under {@code Protocol.APPS}. The app and the release are validated, so they
 * are safe in logs and in object names.
 *
 * @param release for a launch, the release that the client has cached
 */
record RequestPath(
    Kind kind,
    @Nullable String app,
    @Nullable String release,
    @Nullable String className,
    @Nullable Hash block) {
  static final RequestPath NONE = new RequestPath(Kind.OTHER, null, null, null, null);
  static final RequestPath HEALTH = new RequestPath(Kind.HEALTH, null, null, null, null);

  /** Parses what follows {@code Protocol.APPS}, query included. */
  static RequestPath parse(String target) {
    try {
      QueryStringDecoder uri = new QueryStringDecoder(target);
      String[] parts = uri.rawPath().split("/", -1);
      if (!Names.isValid(parts[0])) {
        return NONE;
      }
      if (parts.length == 2 && parts[1].equals("launch")) {
        String have = parameter(uri, "have");
        return new RequestPath(
            Kind.LAUNCH,
            parts[0],
            have != null && Names.isReleaseId(have) ? have : null,
            null,
            null);
      }
      boolean inRelease =
          parts.length > 3 && parts[1].equals("releases") && Names.isReleaseId(parts[2]);
      return inRelease ? inRelease(parts, uri) : NONE;
    } catch (IllegalArgumentException badEscape) {
      return NONE;
    }
  }

  private static RequestPath inRelease(String[] parts, QueryStringDecoder uri) {
    if (parts.length == 4 && parts[3].equals("blocks")) {
      return new RequestPath(Kind.BLOCKS, parts[0], parts[2], null, null);
    }
    if (parts.length == 5 && parts[3].equals("blocks")) {
      Hash block = Hash.fromHex(parts[4]);
      return block == null ? NONE : new RequestPath(Kind.BLOCK, parts[0], parts[2], null, block);
    }
    if (parts.length == 5 && parts[3].equals("classes")) {
      String wanted = parameter(uri, "block");
      Hash block = wanted == null ? null : Hash.fromHex(wanted);
      String className = new QueryStringDecoder(parts[4]).path();
      return wanted != null && block == null
          ? NONE
          : new RequestPath(Kind.CLASS, parts[0], parts[2], className, block);
    }
    return NONE;
  }

  private static @Nullable String parameter(QueryStringDecoder uri, String name) {
    List<String> values = uri.parameters().get(name);
    return values == null ? null : values.get(0);
  }
}

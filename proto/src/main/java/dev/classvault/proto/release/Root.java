package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.schema.RootMessage;
import dev.classvault.proto.wire.Decoding;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One element of the class path.
 *
 * @param name the original file name; readers must sanitise it before using it in a path or a URL
 * @param publicHash for a public root, the hash of the jar that its blocks make up
 * @param holdsProvider whether it has a {@code java.security.Provider}
 * @param path where the application sees it, with slashes and relative to the launcher's folder; if
 *     empty, it is {@code name}
 */
public record Root(
    String name,
    Ref index,
    @Nullable Hash publicHash,
    boolean multiRelease,
    boolean holdsProvider,
    String path) {
  /** The entry in which a root declares its security providers. */
  public static final String PROVIDER_SERVICE = "META-INF/services/java.security.Provider";

  /** The JDK's classes that a security provider extends. */
  public static final Set<String> PROVIDER_BASES =
      Set.of("java/security/Provider", "java/security/AuthProvider");

  RootMessage toMessage() {
    RootMessage message = new RootMessage();
    message.name = name;
    message.index = index.toMessage();
    message.publicHash = publicHash == null ? null : publicHash.bytes();
    message.multiRelease = multiRelease;
    message.holdsProvider = holdsProvider;
    message.path = path;
    return message;
  }

  static Root from(RootMessage message) {
    return new Root(
        message.name,
        Ref.from(Decoding.present(message.index)),
        message.publicHash == null ? null : Hash.fromBytes(message.publicHash),
        message.multiRelease,
        message.holdsProvider,
        message.path);
  }
}

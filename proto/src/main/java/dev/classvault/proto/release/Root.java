package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One element of the class path.
 *
 * @param name the original file name; readers make it safe before they use it in a path or a URL
 * @param publicHash for a public root, the hash of the jar that its blocks make up
 * @param holdsProvider whether it has a {@code java.security.Provider}
 * @param path where the application sees it, with slashes and relative to the launcher's folder;
 *     empty for directly in that folder, under its name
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

  byte[] encode() {
    return new Message()
        .text(1, name)
        .bytes(2, index.encode())
        .present(3, publicHash == null ? null : publicHash.bytes())
        .flag(4, multiRelease)
        .flag(5, holdsProvider)
        .text(7, path)
        .encode();
  }

  static Root decode(byte[] message) {
    Fields fields = new Fields(message);
    return new Root(
        fields.text(1),
        Ref.decode(fields.bytes(2)),
        fields.has(3) ? Hash.fromBytes(fields.bytes(3)) : null,
        fields.flag(4),
        fields.flag(5),
        fields.text(7));
  }
}

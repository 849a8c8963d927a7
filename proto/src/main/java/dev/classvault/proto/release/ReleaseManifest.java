package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to run a release.
 *
 * @param roots in class-path order
 * @param addOpens each {@code module/package}, as in a jar's manifest
 * @param agentClass the {@code Launcher-Agent-Class}, or empty
 * @param useOrder a sealed {@link UseOrder} from a training run
 * @param webContent of a WAR: a public zip that is not on the class path
 * @param configuresNetwork whether its code makes settings that a JVM reads at its first connection
 * @param library whether the embedding API may open it
 * @param format the oldest format whose launchers run it correctly
 */
public record ReleaseManifest(
    String mainClass,
    int minimumJava,
    List<Root> roots,
    List<String> jvmOptions,
    List<String> addOpens,
    List<String> addExports,
    boolean nativeAccess,
    boolean allowAgents,
    String agentClass,
    @Nullable Ref useOrder,
    @Nullable Root webContent,
    boolean configuresNetwork,
    boolean library,
    Program program,
    int format) {

  /** The roots, then the web content if there is any. */
  public List<Root> allRoots() {
    List<Root> all = new ArrayList<>(roots);
    if (webContent != null) {
      all.add(webContent);
    }
    return all;
  }

  public byte[] encode() {
    Message message = new Message().text(1, mainClass).number(2, minimumJava);
    for (Root root : roots) {
      message.present(3, root.encode());
    }
    return message
        .texts(4, jvmOptions)
        .texts(5, addOpens)
        .texts(6, addExports)
        .flag(7, nativeAccess)
        .flag(8, allowAgents)
        .text(9, agentClass)
        .present(10, useOrder == null ? null : useOrder.encode())
        .present(11, webContent == null ? null : webContent.encode())
        .flag(12, configuresNetwork)
        .flag(13, library)
        .bytes(14, program.encode())
        .number(15, format == 1 ? 0 : format)
        .encode();
  }

  public static ReleaseManifest decode(byte[] payload) {
    Fields fields = new Fields(payload);
    List<Root> roots = new ArrayList<>();
    for (byte[] root : fields.all(3)) {
      roots.add(Root.decode(root));
    }
    return new ReleaseManifest(
        fields.text(1),
        fields.integer(2),
        roots,
        fields.texts(4),
        fields.texts(5),
        fields.texts(6),
        fields.flag(7),
        fields.flag(8),
        fields.text(9),
        fields.has(10) ? Ref.decode(fields.bytes(10)) : null,
        fields.has(11) ? Root.decode(fields.bytes(11)) : null,
        fields.flag(12),
        fields.flag(13) || fields.text(1).isEmpty(),
        Program.decode(fields.bytes(14)),
        Math.max(1, fields.integer(15)));
  }
}

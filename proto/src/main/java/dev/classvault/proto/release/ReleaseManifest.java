package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.schema.ProgramMessage;
import dev.classvault.proto.schema.ReleaseManifestMessage;
import dev.classvault.proto.schema.RootMessage;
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
    ReleaseManifestMessage message = new ReleaseManifestMessage();
    message.mainClass = mainClass;
    message.minimumJava = minimumJava;
    for (Root root : roots) {
      message.roots.add(root.toMessage());
    }
    message.jvmOptions.addAll(jvmOptions);
    message.addOpens.addAll(addOpens);
    message.addExports.addAll(addExports);
    message.nativeAccess = nativeAccess;
    message.allowAgents = allowAgents;
    message.agentClass = agentClass;
    message.useOrder = useOrder == null ? null : useOrder.toMessage();
    message.webContent = webContent == null ? null : webContent.toMessage();
    message.library = library;
    // A program with only default values is left out, as format 1 has none.
    ProgramMessage programMessage = program.toMessage();
    message.program = programMessage.encode().length == 0 ? null : programMessage;
    message.format = format == Kind.FIRST_FORMAT ? 0 : format;
    return message.encode();
  }

  public static ReleaseManifest decode(byte[] payload) {
    ReleaseManifestMessage message = Message.parse(new ReleaseManifestMessage(), payload);
    List<Root> roots = new ArrayList<>();
    for (RootMessage root : message.roots) {
      roots.add(Root.from(root));
    }
    return new ReleaseManifest(
        message.mainClass,
        message.minimumJava,
        roots,
        message.jvmOptions,
        message.addOpens,
        message.addExports,
        message.nativeAccess,
        message.allowAgents,
        message.agentClass,
        message.useOrder == null ? null : Ref.from(message.useOrder),
        message.webContent == null ? null : Root.from(message.webContent),
        message.library || message.mainClass.isEmpty(),
        Program.from(message.program == null ? new ProgramMessage() : message.program),
        Math.max(Kind.FIRST_FORMAT, message.format));
  }
}

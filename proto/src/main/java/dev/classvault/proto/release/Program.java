package dev.classvault.proto.release;

import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a launcher assembles a release's roots into a program.
 *
 * @param classPath the customer's jars and folders, with slashes and relative to the launcher's
 *     folder; a last segment of {@code *} stands for the jars in that folder
 * @param entries further main classes, by the name of their start script
 * @param mainModule if not empty, the roots are the module path
 * @param mayCopyClasses false if a library is known to copy class files to disk unasked, so that
 *     the launcher must discard such copies
 */
public record Program(
    List<String> classPath,
    SortedMap<String, String> entries,
    String mainModule,
    boolean mayCopyClasses) {
  byte[] encode() {
    Message message = new Message().texts(1, classPath);
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      message.present(2, new Message().text(1, entry.getKey()).text(2, entry.getValue()).encode());
    }
    return message.text(3, mainModule).flag(4, mayCopyClasses).encode();
  }

  static Program decode(byte[] message) {
    Fields fields = new Fields(message);
    SortedMap<String, String> entries = new TreeMap<>();
    for (byte[] encoded : fields.all(2)) {
      Fields entry = new Fields(encoded);
      entries.put(entry.text(1), entry.text(2));
    }
    return new Program(fields.texts(1), entries, fields.text(3), fields.flag(4));
  }
}

package dev.classvault.proto.release;

import dev.classvault.proto.schema.ProgramEntryMessage;
import dev.classvault.proto.schema.ProgramMessage;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a launcher assembles a release's roots into a program.
 *
 * @param classPath the customer's jars and folders, with slashes and relative to the launcher's
 *     folder; a last segment of {@code *} stands for the jars in that folder
 * @param entries additional main classes, by the name of their start script
 * @param mainModule if not empty, the roots are the module path
 * @param mayCopyClasses false if a library is known to copy class files to disk by default, so that
 *     the launcher must discard such copies
 */
public record Program(
    List<String> classPath,
    SortedMap<String, String> entries,
    String mainModule,
    boolean mayCopyClasses) {
  ProgramMessage toMessage() {
    ProgramMessage message = new ProgramMessage();
    message.classPath.addAll(classPath);
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      ProgramEntryMessage encoded = new ProgramEntryMessage();
      encoded.name = entry.getKey();
      encoded.mainClass = entry.getValue();
      message.entries.add(encoded);
    }
    message.mainModule = mainModule;
    message.mayCopyClasses = mayCopyClasses;
    return message;
  }

  static Program from(ProgramMessage message) {
    SortedMap<String, String> entries = new TreeMap<>();
    for (ProgramEntryMessage entry : message.entries) {
      entries.put(entry.name, entry.mainClass);
    }
    return new Program(message.classPath, entries, message.mainModule, message.mayCopyClasses);
  }
}

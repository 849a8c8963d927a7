package dev.classvault.tool.pack;

import dev.classvault.tool.input.ClassFiles;
import dev.classvault.tool.input.Entry;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.objectweb.asm.ClassReader;

/**
 * What the classes of one root refer to, as far as it decides a warning or a flag. It looks only at
 * constant pools, and makes few strings. Safe for many threads.
 */
final class ClassScan {
  /** A constant that shows what a class does. */
  enum Clue {
    GUAVA_CLASS_PATH("com/google/common/reflect/ClassPath"),
    CLASS_PATH_PROPERTY("java.class.path"),
    SYSTEM_COMPILER("getSystemJavaCompiler"),
    CODE_SOURCE("getCodeSource"),
    FILE("java/io/File"),
    PATH("java/nio/file/Path"),
    JAR_FILE("java/util/jar/JarFile"),
    URL_CLASS_LOADER("java/net/URLClassLoader"),
    DEFINE_CLASS("defineClass"),
    CREATE_FONT("createFont"),
    ADD_WEBAPP("addWebapp");

    private final String constant;

    Clue(String constant) {
      this.constant = constant;
    }
  }

  private static final int UTF8_TAG = 1;
  private static final int STRING_TAG = 8;
  private static final List<Clue> ALL = List.of(Clue.values());
  private static final List<Clue> IN_LIBRARIES = List.of(Clue.GUAVA_CLASS_PATH);

  private final List<String> ownFolders;
  private final Map<String, Set<Clue>> clues = new ConcurrentSkipListMap<>();
  private final Map<String, String> providerParents = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> earlySettings = new ConcurrentHashMap<>();

  /**
   * @param ownFolders how the names of the publisher's own classes start. Libraries hold many
   *     fall-backs that never run, so only these are searched for every clue.
   */
  ClassScan(List<String> ownFolders) {
    this.ownFolders = ownFolders;
  }

  /** Looks at the classes among entries whose bytes are joined in {@code plain}. */
  void read(List<Entry> entries, byte[] plain) {
    int offset = 0;
    for (Entry entry : entries) {
      ClassReader reader =
          entry.isClass() ? ClassFiles.reader(plain, offset, (int) entry.size()) : null;
      if (reader != null) {
        try {
          read(entry, reader);
        } catch (IndexOutOfBoundsException e) {
          // A malformed class is packed as it is, and fails if it is loaded, as from the jar.
        }
      }
      offset += (int) entry.size();
    }
  }

  private void read(Entry entry, ClassReader reader) {
    String parent = reader.getSuperName();
    if (parent != null && parent.endsWith("Provider")) {
      providerParents.put(entry.className().replace('.', '/'), parent);
    }
    if (entry.name().startsWith("com/google/common/")) {
      return;
    }
    boolean own = isOwn(entry.name());
    if (own && holds(reader, "setProperty")) {
      readSettings(entry.className(), reader);
    }
    for (Clue clue : own ? ALL : IN_LIBRARIES) {
      if (holds(reader, clue.constant)) {
        clues.computeIfAbsent(entry.className(), name -> ConcurrentHashMap.newKeySet()).add(clue);
      }
    }
  }

  private void readSettings(String className, ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      if (item > 0 && reader.readByte(item - 1) == STRING_TAG) {
        String text = reader.readUTF8(item, buffer);
        if (text != null && EarlySettings.isOne(text)) {
          earlySettings.computeIfAbsent(text, name -> ConcurrentHashMap.newKeySet()).add(className);
        }
      }
    }
  }

  private boolean isOwn(String name) {
    for (String folder : ownFolders) {
      if (name.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holds(ClassReader reader, String ascii) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      if (item > 0
          && reader.readByte(item - 1) == UTF8_TAG
          && reader.readUnsignedShort(item) == ascii.length()) {
        int same = 0;
        while (same < ascii.length() && reader.readByte(item + 2 + same) == ascii.charAt(same)) {
          same++;
        }
        if (same == ascii.length()) {
          return true;
        }
      }
    }
    return false;
  }

  boolean hasClues() {
    return !clues.isEmpty() || !earlySettings.isEmpty();
  }

  /** The names of the classes that hold any of these clues, sorted. */
  Set<String> classesWith(Clue... any) {
    Set<String> names = new TreeSet<>();
    clues.forEach(
        (name, held) -> {
          if (!Collections.disjoint(held, List.of(any))) {
            names.add(name);
          }
        });
    return names;
  }

  /** Each of the {@link EarlySettings} that the publisher's code may make, with those classes. */
  Map<String, Set<String>> earlySettings() {
    return earlySettings;
  }

  /** The superclass of each class that extends one named {@code ...Provider}. */
  Map<String, String> providerParents() {
    return providerParents;
  }
}

package dev.classvault.client.release;

import dev.classvault.proto.release.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds names on the class path: a folder gives the few roots to search. Only asking for a folder
 * of a public jar takes I/O.
 */
public final class NameLookup {
  private final List<RootContent> roots;
  private final Map<String, List<RootContent>> byFolder = new HashMap<>();

  public NameLookup(List<RootContent> roots) {
    this.roots = roots;
    for (RootContent root : roots) {
      Index index = root.index();
      for (int row = 0; row < index.rows(); row++) {
        if (index.isFolder(row)) {
          addFolder(root, index.name(row));
        }
      }
    }
  }

  private void addFolder(RootContent root, String folder) {
    add(root, folder);
    if (folder.startsWith(RootContent.VERSIONS)) {
      for (String version : root.versions()) {
        if (folder.startsWith(version)) {
          add(root, folder.substring(version.length()));
        }
      }
    }
  }

  private void add(RootContent root, String folder) {
    List<RootContent> holders = byFolder.computeIfAbsent(folder, absent -> new ArrayList<>(2));
    if (holders.isEmpty() || holders.get(holders.size() - 1).number() != root.number()) {
      holders.add(root);
    }
  }

  private List<RootContent> candidates(String name) {
    int slash = name.lastIndexOf('/');
    return slash < 0 ? roots : byFolder.getOrDefault(name.substring(0, slash + 1), List.of());
  }

  public @Nullable RootEntry first(String name) {
    for (RootContent root : candidates(name)) {
      RootEntry entry = root.find(name);
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  /** In class-path order. */
  public List<RootEntry> all(String name) {
    List<RootEntry> entries = new ArrayList<>();
    for (RootContent root : candidates(name)) {
      RootEntry entry = root.find(name);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }
}

package dev.classvault.client.files;

import dev.classvault.client.hooks.ListingCalls;
import dev.classvault.client.jvm.LauncherScope;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lists a folder, on disk or not, with the virtual files that lie directly in it. */
record FolderListing(File canonical, Set<String> virtualNames) implements ListingCalls {
  @Override
  public String[] normalizedList() {
    Set<String> names = new LinkedHashSet<>();
    try (LauncherScope unused = LauncherScope.enter()) {
      Collections.addAll(names, Objects.requireNonNullElse(canonical.list(), new String[0]));
    }
    names.addAll(virtualNames);
    return names.toArray(new String[0]);
  }

  @Override
  @SuppressWarnings({"StreamResourceLeak", "unchecked"}) // The stream that is returned closes it.
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : normalizedList()) {
      if (filter.accept(folder.resolve(name))) {
        paths.add(folder.resolve(name));
      }
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      DirectoryStream<Path> real =
          canonical.isDirectory() ? Files.newDirectoryStream(folder) : null;
      // Code that deletes a tree safely insists on the secure kind, also for the tree's parent.
      Class<?> type =
          real instanceof SecureDirectoryStream
              ? SecureDirectoryStream.class
              : DirectoryStream.class;
      return (DirectoryStream<Path>) Overlay.of(type, real, Map.of("iterator", paths::iterator));
    }
  }
}

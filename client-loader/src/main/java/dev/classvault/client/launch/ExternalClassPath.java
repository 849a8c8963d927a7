package dev.classvault.client.launch;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.files.RootFiles;
import dev.classvault.client.loader.RootUrls;
import dev.classvault.proto.license.LauncherPin;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.zip.ZipFile;

/** The customer's own jars and folders, where the publisher has allowed them. */
record ExternalClassPath(List<File> files, List<URL> urls) {
  /** As for {@code java -cp}, a last segment of {@code *} stands for the jars in its folder. */
  static ExternalClassPath of(List<String> elements, File folder, RootFiles roots) {
    ExternalClassPath path = new ExternalClassPath(new ArrayList<>(), new ArrayList<>());
    for (String element : elements) {
      File file = new File(element).isAbsolute() ? new File(element) : new File(folder, element);
      if (!file.getName().equals("*")) {
        path.add(file, element.endsWith("/") || file.isDirectory());
        continue;
      }
      for (File jar : new TreeSet<>(AppCache.list(file.getParentFile()))) {
        if (jar.getName().toLowerCase(Locale.ROOT).endsWith(".jar")
            && !roots.hides(jar)
            && !isLauncher(jar)) {
          path.add(jar, false);
        }
      }
    }
    return path;
  }

  private static boolean isLauncher(File jar) {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.getEntry(LauncherPin.ENTRY) != null;
    } catch (IOException e) {
      return false;
    }
  }

  private void add(File file, boolean isFolder) {
    File normal = RootFiles.canonical(file);
    files.add(normal);
    URL url = RootUrls.ofFile(normal);
    urls.add(isFolder ? RootUrls.make("file", url.getFile() + "/", null) : url);
  }
}

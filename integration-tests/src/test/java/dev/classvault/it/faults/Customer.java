package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.Classvault;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A launcher with its license, and a cache. */
record Customer(ClassvaultExtension vault, LauncherLayout launcher, String id, Path cache) {
  Customer withCache(Path folder) {
    return new Customer(vault, launcher, id, folder);
  }

  Customer cold() throws IOException {
    return withCache(vault.newFolder());
  }

  /** The same license in a bundle, with an empty cache. */
  Customer bundled() throws IOException {
    LauncherLayout bundle =
        vault.publisher().bundle(launcher.license(), vault.newFolder()).layout();
    return new Customer(vault, bundle, id, vault.newFolder());
  }

  /** The start script, run by the given command if there is one. */
  Command script(String... wrapper) {
    List<String> words = new ArrayList<>(List.of(wrapper));
    words.add(launcher.script().toString());
    return vault
        .command(Path.of(words.remove(0)))
        .args(words.toArray(String[]::new))
        .env("CLASSVAULT_CACHE", cache.toString());
  }

  Command bareJar(String... jvmOptions) {
    return vault
        .java("-jar", launcher.jar().toString())
        .jvmOptions(jvmOptions)
        .env("CLASSVAULT_CACHE", cache.toString());
  }

  Command fetch(String... wrapper) {
    return script(wrapper).env("CLASSVAULT_MODE", "fetch");
  }

  Classvault embedding() {
    return Classvault.withLicense(launcher.license())
        .parent(ClassLoader.getPlatformClassLoader())
        .cache(cache);
  }

  /** Opens the release in this JVM, reads all of it, and gives its version. */
  int readAll() throws IOException, ClassNotFoundException {
    try (URLClassLoader loader = embedding().open()) {
      for (String name : List.of(Sample.MAIN, Sample.LATE, "tools.Words")) {
        assertThat(loader.loadClass(name).getClassLoader()).isSameAs(loader);
      }
      for (int i = 0; i < Sample.DATA_FILES; i++) {
        assertThat(read(loader, "acme/data/" + i).length).isEqualTo(Sample.DATA_BYTES);
      }
      return Integer.parseInt(new String(read(loader, "acme/Version"), UTF_8));
    }
  }

  private static byte[] read(ClassLoader loader, String name) throws IOException {
    try (InputStream in = loader.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  Path appFolder() {
    return cache.resolve(LicenseFile.read(launcher.license()).pin().cacheFolder());
  }

  /** Where the cache keeps its copy of an object of the store. */
  Path cached(Path stored) {
    return appFolder().resolve("objects").resolve(stored.getFileName());
  }

  boolean holds(StoredRelease release) throws IOException {
    return release.blocks().stream().map(this::cached).allMatch(Files::exists);
  }
}

package dev.classvault.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/**
 * Builds a jar, or a folder of classes, from Java sources and other files. Entries keep the order
 * in which they were added, after the manifest, and have fixed times.
 */
public final class JarBuilder {
  private static final long TIME = Instant.parse("2024-05-06T07:08:10Z").toEpochMilli();

  private final Path scratch;
  private final List<String> manifest = new ArrayList<>(List.of("Manifest-Version: 1.0"));
  private final Map<String, byte[]> entries = new LinkedHashMap<>();
  private final List<String> classPath = new ArrayList<>();
  private boolean folderEntries = true;

  /** Compiles in {@code scratch}, and writes there. */
  public JarBuilder(Path scratch) {
    this.scratch = scratch;
  }

  public JarBuilder main(String className) {
    return manifest("Main-Class: " + className);
  }

  /** Adds lines to the manifest as they are; an empty one starts a section. */
  public JarBuilder manifest(String... lines) {
    manifest.addAll(List.of(lines));
    return this;
  }

  /** What later sources may refer to. */
  public JarBuilder against(Path... jars) {
    Stream.of(jars).map(Path::toString).forEach(classPath::add);
    return this;
  }

  /** Compiles these sources together, for Java 17. Each is named after its first type. */
  public JarBuilder sources(String... sources) throws IOException {
    return sourcesUnder("", sources);
  }

  /** As {@link #sources}, with the classes below a folder such as {@code META-INF/versions/11/}. */
  public JarBuilder sourcesUnder(String prefix, String... sources) throws IOException {
    Path classes = Files.createTempDirectory(scratch, "classes");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release",
                "17",
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                classes.toString(),
                "-cp",
                String.join(File.pathSeparator, classPath)));
    for (String source : sources) {
      Matcher type = Pattern.compile("\\b(?:class|interface|record|enum) (\\w+)").matcher(source);
      assertThat(type.find()).as("a type in %s", source).isTrue();
      Path file = Files.createTempDirectory(scratch, "source").resolve(type.group(1) + ".java");
      arguments.add(Files.writeString(file, source).toString());
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(status).as("javac: %s", errors.toString(UTF_8)).isZero();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        file(
            prefix + classes.relativize(file).toString().replace(File.separatorChar, '/'),
            Files.readAllBytes(file));
      }
    }
    return against(classes);
  }

  public JarBuilder file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  public JarBuilder file(String name, byte[] bytes) {
    entries.put(name, bytes);
    return this;
  }

  public JarBuilder withoutFolderEntries() {
    folderEntries = false;
    return this;
  }

  /** Writes the jar at this path below the scratch folder. The builder can then build on. */
  public Path jar(String path) throws IOException {
    Path jar = scratch.resolve(path);
    Files.createDirectories(jar.getParent());
    Set<String> folders = new HashSet<>();
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map.Entry<String, byte[]> entry : withManifest().entrySet()) {
        String name = entry.getKey();
        for (int end = name.indexOf('/') + 1;
            folderEntries && end > 0;
            end = name.indexOf('/', end) + 1) {
          if (folders.add(name.substring(0, end))) {
            put(zip, name.substring(0, end), new byte[0]);
          }
        }
        put(zip, name, entry.getValue());
      }
    }
    return jar;
  }

  /** Writes the entries, without a manifest, as files in this folder below the scratch folder. */
  public Path folder(String path) throws IOException {
    for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
      Path file = scratch.resolve(path).resolve(entry.getKey());
      Files.createDirectories(file.getParent());
      Files.write(file, entry.getValue());
    }
    return scratch.resolve(path);
  }

  private Map<String, byte[]> withManifest() {
    Map<String, byte[]> all = new LinkedHashMap<>();
    all.put(JarFile.MANIFEST_NAME, (String.join("\r\n", manifest) + "\r\n").getBytes(UTF_8));
    all.putAll(entries);
    return all;
  }

  private static void put(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(TIME);
    zip.putNextEntry(entry);
    zip.write(bytes);
  }
}

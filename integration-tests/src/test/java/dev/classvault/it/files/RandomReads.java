package dev.classvault.it.files;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.Channels;
import java.nio.channels.CompletionHandler;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;

/**
 * The program of {@link ProtectedReadsIT}. It streams its own jar into a real file, does the same
 * seeded operations on both, and prints each result that differs.
 */
public final class RandomReads {
  private static final int ROUNDS = 12;
  private static final int STEPS = 25;

  private final File file;
  private final Random random;
  private final int size;
  private final List<String> log = new ArrayList<>();

  private RandomReads(File file, long seed, int size) {
    this.file = file;
    this.random = new Random(seed);
    this.size = size;
  }

  /** Takes the path of the copy, and a seed. */
  public static void main(String[] arguments) throws Exception {
    File own =
        new File(RandomReads.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    File copy = new File(arguments[0]);
    try (InputStream in = new FileInputStream(own);
        OutputStream out = new FileOutputStream(copy)) {
      in.transferTo(out);
    }
    int compared = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long seed = Long.parseLong(arguments[1]) + round;
      List<String> expected = new RandomReads(copy, seed, (int) copy.length()).run();
      List<String> actual = new RandomReads(own, seed, (int) copy.length()).run();
      for (int i = 0; i < expected.size(); i++, compared++) {
        if (!expected.get(i).equals(actual.get(i))) {
          System.out.println("seed " + seed + ": " + actual.get(i) + " for " + expected.get(i));
        }
      }
    }
    System.out.println(compared + " compared");
  }

  private List<String> run() throws IOException {
    try (FileInputStream in = new FileInputStream(file)) {
      steps(
          "FileInputStream",
          () -> random.nextInt(5) == 0 ? onChannel(in.getChannel()) : onStream(in));
    }
    try (InputStream in = Files.newInputStream(file.toPath())) {
      steps("newInputStream", () -> onStream(in));
    }
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      steps("RandomAccessFile", () -> onRandomAccess(in));
    }
    try (FileChannel channel = FileChannel.open(file.toPath())) {
      steps("FileChannel", () -> onChannel(channel));
    }
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(file.toPath())) {
      steps("AsynchronousFileChannel", () -> onAsynchronous(channel));
    }
    try (JarFile jar = new JarFile(file);
        FileSystem mounted = FileSystems.newFileSystem(file.toPath())) {
      List<JarEntry> entries = jar.stream().filter(entry -> !entry.isDirectory()).toList();
      steps("entry", () -> onEntry(jar, mounted, entries.get(random.nextInt(entries.size()))));
    }
    steps("whole", this::onWhole);
    return log;
  }

  private void steps(String reader, Callable<Object> step) {
    for (int i = 0; i < STEPS; i++) {
      try {
        log.add(reader + " " + i + " " + step.call());
      } catch (Exception e) {
        log.add(
            reader + " " + i + " " + (e instanceof IOException ? IOException.class : e.getClass()));
      }
    }
  }

  /** Often near the end, where the zip's directory lies, and now and then past it. */
  private int position() {
    return random.nextBoolean() ? random.nextInt(size) : size + 20 - random.nextInt(9000);
  }

  private int length() {
    return random.nextInt(1 << random.nextInt(20));
  }

  private ByteBuffer buffer() {
    int length = length();
    return (random.nextBoolean()
            ? ByteBuffer.allocate(length + 6)
            : ByteBuffer.allocateDirect(length + 6))
        .slice(2, length + 2)
        .position(2);
  }

  private static String sum(long count, ByteBuffer... filled) {
    return count + " " + Stream.of(filled).map(buffer -> buffer.flip().hashCode()).toList();
  }

  private static int sum(byte[] bytes) {
    return Arrays.hashCode(bytes);
  }

  private Object onStream(InputStream in) throws IOException {
    byte[] bytes = new byte[length() + 3];
    return switch (random.nextInt(14)) {
      case 0, 1 -> in.read();
      case 2, 3 -> in.read(bytes) + " " + sum(bytes);
      case 4, 5 -> in.read(bytes, 3, bytes.length - 3) + " " + sum(bytes);
      case 6, 7 -> sum(in.readNBytes(bytes.length));
      case 8, 9 -> in.skip(length());
      case 10, 11 -> in.available();
      case 12 -> in.read(bytes, 4, bytes.length);
      default -> random.nextInt(4) == 0 ? sum(in.readAllBytes()) : 0;
    };
  }

  private Object onRandomAccess(RandomAccessFile in) throws IOException {
    byte[] bytes = new byte[length()];
    switch (random.nextInt(9)) {
      case 0, 1 -> in.seek(position());
      case 2 -> in.readFully(bytes);
      case 3 -> {
        return in.read(bytes) + " " + sum(bytes);
      }
      case 4 -> {
        return in.readLong() + " " + in.readLine();
      }
      case 5 -> {
        return in.skipBytes(length());
      }
      case 6 -> {
        return onChannel(in.getChannel());
      }
      case 7 -> in.write(1);
      default -> in.seek(-1);
    }
    return in.getFilePointer() + " of " + in.length() + " " + sum(bytes);
  }

  private Object onChannel(FileChannel channel) throws IOException {
    ByteBuffer one = buffer();
    ByteBuffer two = buffer();
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    Object result =
        switch (random.nextInt(8)) {
          case 0 -> channel.position(position()).size();
          case 1 -> sum(channel.read(one), one);
          case 2 -> sum(channel.read(one, position()), one);
          case 3 -> sum(channel.read(new ByteBuffer[] {one, two}), one, two);
          case 4 -> channel.map(FileChannel.MapMode.READ_ONLY, position(), length()).hashCode();
          case 5 ->
              channel.transferTo(position(), length(), Channels.newChannel(sent))
                  + " "
                  + sum(sent.toByteArray());
          case 6 -> channel.write(one);
          default -> channel.read(one, -1);
        };
    return result + " at " + channel.position();
  }

  private Object onAsynchronous(AsynchronousFileChannel channel) throws Exception {
    ByteBuffer buffer = ByteBuffer.allocate(length() + 1);
    if (random.nextBoolean()) {
      return sum(channel.read(buffer, position()).get(), buffer) + channel.size();
    }
    CompletableFuture<Integer> count = new CompletableFuture<>();
    channel.read(
        buffer,
        position(),
        count,
        new CompletionHandler<>() {
          @Override
          public void completed(Integer result, CompletableFuture<Integer> future) {
            future.complete(result);
          }

          @Override
          public void failed(Throwable thrown, CompletableFuture<Integer> future) {
            future.completeExceptionally(thrown);
          }
        });
    return sum(count.get(), buffer);
  }

  private Object onEntry(JarFile jar, FileSystem mounted, JarEntry entry) throws Exception {
    String name = entry.getName();
    URI inside = new URI("jar", "file:" + file.toURI().getPath() + "!/" + name, null);
    try (InputStream in =
        switch (random.nextInt(3)) {
          case 0 -> jar.getInputStream(entry);
          case 1 -> Files.newInputStream(mounted.getPath(name));
          default -> URI.create(inside.toASCIIString()).toURL().openStream();
        }) {
      return name + " " + in.skip(length()) + " " + sum(in.readAllBytes());
    }
  }

  private Object onWhole() throws IOException {
    Path path = file.toPath();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    return switch (random.nextInt(25)) {
      case 0 -> sum(Files.readAllBytes(path));
      case 1 -> Files.copy(path, out) + " " + sum(out.toByteArray());
      case 2 -> {
        try (ZipInputStream zip = new ZipInputStream(file.toURI().toURL().openStream())) {
          while (zip.getNextEntry() != null) {
            zip.transferTo(out);
          }
        }
        yield sum(out.toByteArray());
      }
      default ->
          List.of(
              file.exists(),
              file.isFile(),
              file.isDirectory(),
              file.canRead(),
              file.length(),
              file.lastModified() > 0,
              file.list() == null,
              Files.exists(path),
              Files.isRegularFile(path),
              Files.isDirectory(path),
              Files.isReadable(path),
              Files.isSymbolicLink(path),
              Files.isHidden(path),
              Files.size(path),
              Files.getAttribute(path, "size"),
              Files.getFileStore(path).getTotalSpace() > 0,
              Files.isSameFile(path, path.toRealPath()),
              Files.getLastModifiedTime(path).toMillis() == file.lastModified());
    };
  }
}

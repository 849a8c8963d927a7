package dev.classvault.benchmarks.programs;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;

/** Reads an ordinary file in one of several ways, and prints the seconds of its fastest round. */
public final class ReadFile {
  public static final String LABEL = "seconds ";
  private static final int ROUNDS = 25;
  private static final int PIECE = 4096;

  private ReadFile() {}

  /** The arguments are the API to read with, the file, and the number of reads in each round. */
  public static void main(String[] arguments) throws IOException {
    File file = new File(arguments[1]);
    int times = Integer.parseInt(arguments[2]);
    long fastest = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      long bytes = 0;
      for (int i = 0; i < times; i++) {
        bytes += read(arguments[0], file);
      }
      fastest = Math.min(fastest, System.nanoTime() - start);
      if (bytes != times * file.length()) {
        throw new IOException("read " + bytes + " bytes");
      }
    }
    System.out.println(LABEL + fastest / 1e9);
  }

  private static long read(String way, File file) throws IOException {
    byte[] piece = new byte[PIECE];
    long bytes = 0;
    if (way.equals("RandomAccessFile")) {
      try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
        while (in.getFilePointer() < in.length()) {
          bytes += in.read(piece);
        }
      }
      return bytes;
    }
    try (InputStream in =
        way.equals("FileInputStream")
            ? new FileInputStream(file)
            : Files.newInputStream(file.toPath())) {
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        bytes += count;
      }
    }
    return bytes;
  }
}

package dev.classvault.benchmarks.programs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** The main class of the generated applications. It reads all of their content. */
public final class Checksum {
  public static final String RESOURCE = "large.bin";
  public static final String LABEL = "checksum ";
  private static final int CLASSES_PER_PACKAGE = 200;
  private static final int DEFINED_ONE_IN = 100;

  private Checksum() {}

  /** The internal name of a generated class. */
  public static String className(int number) {
    return "generated/p" + number / CLASSES_PER_PACKAGE + "/C" + number;
  }

  /** The only argument is the number of generated classes. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    CRC32 sum = new CRC32();
    OutputStream sink = new CheckedOutputStream(OutputStream.nullOutputStream(), sum);
    for (int number = 0; number < Integer.parseInt(arguments[0]); number++) {
      copy(className(number) + ".class", sink);
      if (number % DEFINED_ONE_IN == 0) {
        Class.forName(className(number).replace('/', '.'));
      }
    }
    copy(RESOURCE, sink);
    System.out.println(LABEL + sum.getValue());
  }

  private static void copy(String name, OutputStream sink) throws IOException {
    try (InputStream in = requireNonNull(Checksum.class.getResourceAsStream("/" + name), name)) {
      in.transferTo(sink);
    }
  }
}

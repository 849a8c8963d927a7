package dev.classvault.benchmarks.programs;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The baseline for packing: one thread reads every entry, nested ones too, into a deflated zip. */
public final class Rezip {
  private static final int BUFFER = 1 << 16;

  private Rezip() {}

  /** The arguments are the jar to read and the zip to write. */
  public static void main(String[] arguments) throws IOException {
    try (ZipFile jar = new ZipFile(arguments[0]);
        ZipOutputStream out =
            new ZipOutputStream(
                new BufferedOutputStream(new FileOutputStream(arguments[1]), BUFFER))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        try (InputStream in = jar.getInputStream(entry)) {
          copy(entry.getName(), in, out);
        }
      }
    }
  }

  private static void copy(String name, InputStream in, ZipOutputStream out) throws IOException {
    if (name.endsWith(".jar")) {
      ZipInputStream nested = new ZipInputStream(new BufferedInputStream(in, BUFFER));
      for (ZipEntry entry = nested.getNextEntry(); entry != null; entry = nested.getNextEntry()) {
        copy(name + "!/" + entry.getName(), nested, out);
      }
    } else {
      out.putNextEntry(new ZipEntry(name));
      in.transferTo(out);
    }
  }
}

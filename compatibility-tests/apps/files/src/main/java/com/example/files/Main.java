package com.example.files;

import cn.hutool.core.io.FileUtil;
import cn.hutool.core.util.ClassUtil;
import java.io.IOException;
import java.util.TreeSet;
import okio.FileSystem;
import okio.Okio;
import okio.Path;
import org.kie.api.KieServices;

/** Runs the checks named as arguments and prints "name: result" for each. */
public final class Main {
  private Main() {}

  public static void main(String[] names) throws Exception {
    // The servers' threads would outlive a failure.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              System.exit(1);
            });
    for (String name : names) {
      System.out.println(
          name
              + ": "
              + switch (name) {
                case "okio" -> okio();
                case "hutool" -> hutool();
                case "drools" -> drools();
                case "vertx" -> Servers.vertx();
                case "tomcat" -> Servers.tomcat();
                default -> throw new IllegalArgumentException(name);
              });
    }
    System.exit(0);
  }

  private static String okio() throws IOException {
    return FileSystem.RESOURCES.list(Path.get("texts"))
        + " "
        + Okio.buffer(FileSystem.RESOURCES.source(Path.get("texts/a.txt"))).readUtf8Line();
  }

  private static String hutool() {
    return new TreeSet<>(FileUtil.listFileNames("texts"))
        + " "
        + ClassUtil.scanPackage("com.example.files").contains(Servers.class);
  }

  private static int drools() {
    return KieServices.get().getKieClasspathContainer().newKieSession().fireAllRules();
  }
}

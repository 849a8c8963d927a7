package dev.classvault.compatibility;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The programs under test, which the build makes or fetches, each with its own top package. */
enum Program {
  SHOP_BOOT_3("../examples/shop/boot3/target/shop.jar", "com.example.shop"),
  SHOP_BOOT_4("../examples/shop/boot4/target/shop.jar", "com.example.shop"),
  NOTES_BOOT_2("apps/notes/boot2/target/notes.jar", "com.example.notes"),
  NOTES_BOOT_JETTY("apps/notes/jetty/target/notes.jar", "com.example.notes"),
  PAGES_WAR("apps/war/target/pages.war", "com.example.pages"),
  LIBRARIES("apps/libraries/target/libraries.jar", "com.example.libraries"),
  FILES("apps/files/target/files.jar", "com.example.files"),
  JYTHON("target/programs/jython-standalone.jar", "org.python"),
  WIREMOCK("target/programs/wiremock-standalone.jar", "com.github.tomakehurst"),
  JUNIT_CONSOLE("target/programs/junit-platform-console-standalone.jar", "org.junit");

  /** How much of a program is protected: all, as by default, or what {@code --protect} names. */
  enum Extent {
    EVERYTHING,
    OWN_PACKAGE
  }

  private final String file;
  private final String ownPackage;

  Program(String file, String ownPackage) {
    this.file = file;
    this.ownPackage = ownPackage;
  }

  Path file() {
    return Path.of(file).toAbsolutePath().normalize();
  }

  Command plain(ClassvaultExtension vault) {
    return vault.java("-jar", file().toString());
  }

  /** Each pack is an app of its own, so its cache is cold. */
  PackedApp pack(ClassvaultExtension vault, Extent extent) throws IOException {
    String[] packages = extent == Extent.EVERYTHING ? new String[0] : new String[] {ownPackage};
    String app = (this + "-" + extent).toLowerCase(Locale.ROOT).replace('_', '-');
    return vault.app(app).protect(packages).pack(file());
  }
}

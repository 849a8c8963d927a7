package com.example.libraries;

import com.example.libraries.parts.Till;
import io.micronaut.core.io.service.SoftServiceLoader;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import java.util.List;
import org.apache.camel.Route;
import org.apache.camel.main.Main;

/** Frameworks that discover an application's parts as they start. */
final class Containers {
  private Containers() {}

  /** One route is a class, and one a resource. */
  static List<String> camel() {
    Main main = new Main();
    main.configure().setBasePackageScan(Till.class.getPackageName());
    main.start();
    try {
      return main.getCamelContext().getRoutes().stream().map(Route::getId).sorted().toList();
    } finally {
      main.stop();
    }
  }

  /** Micronaut finds its beans the same way. */
  static List<String> micronaut() {
    return SoftServiceLoader.load(CharSequence.class).collectAll().stream()
        .map(service -> service.getClass().getSimpleName())
        .toList();
  }

  static boolean weld() {
    try (SeContainer container = SeContainerInitializer.newInstance().initialize()) {
      return container.select(Till.class).isResolvable();
    }
  }
}

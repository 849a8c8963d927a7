package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.classvault.client.Classvault;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GreetingIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @Test
  void hostLoadsTheProtectedClass() throws Exception {
    PackedApp app = vault.app("sdk").library().pack(Path.of("target/sdk-1.0.jar"));

    try (URLClassLoader loader =
        Classvault.withLicense(app.license()).cache(app.cache()).childFirst("com.example").open()) {
      Class<?> type = loader.loadClass("com.example.Greeting");
      assertSame(loader, type.getClassLoader());
      assertEquals("hello", ((Supplier<?>) type.getConstructor().newInstance()).get());
    }
  }
}

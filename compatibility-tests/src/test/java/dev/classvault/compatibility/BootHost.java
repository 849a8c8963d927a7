package dev.classvault.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.Classvault;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** The start class of {@link EmbeddedInBootIT}: it starts the shop, then loads a plugin. */
public final class BootHost {
  private BootHost() {}

  public static void main(String[] arguments) throws Exception {
    Class.forName("com.example.shop.ShopApplication")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[] {"--server.port=0", "--server.address=127.0.0.1"});
    try (URLClassLoader plugin =
        Classvault.withLicense(Path.of(arguments[0])).cache(Path.of(arguments[1])).open()) {
      Class<?> driver = plugin.loadClass("dev.example.Plugin");
      long services =
          ServiceLoader.load(Runnable.class, plugin).stream()
              .filter(found -> found.type() == driver)
              .count();
      URL sibling = new URL(plugin.getResource("dev/example/Plugin.class"), "note.txt");
      boolean hostResources =
          new URL(plugin.getResource("org/h2/Driver.class").toString()).openStream().read() == 0xca;
      System.out.println(
          "plugin: "
              + services
              + " "
              + new String(sibling.openStream().readAllBytes(), UTF_8)
              + " "
              + driver.getField("HOST").get(null)
              + " "
              + hostResources);
    }
    System.exit(0);
  }
}

package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Security providers that the application brings and only {@code java.security} installs. */
class ConfiguredProvidersIT {
  private static final String[] PROVIDERS = {
    """
    package lib;
    import java.security.Provider;
    public class Keys extends Provider {
      public Keys() { this("plain"); }
      Keys(String info) { super(info.length() == 1 ? "Keys" + info : "Keys", "1", info); }
      public Provider configure(String argument) { return new Keys(argument); }
    }
    """,
    """
    package lib;
    public class Broken extends java.security.Provider {
      public Broken() { super("Broken", "1", ""); throw new IllegalStateException(); }
    }
    """
  };
  private static final String MAIN =
      """
      package acme;
      public class Main {
        public static void main(String[] args) {
          for (var provider : java.security.Security.getProviders()) {
            String name = provider.getName();
            System.out.print(name.startsWith("Keys") ? "[" + provider.getInfo() + "] " : name + " ");
          }
        }
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lib.Keys | 6 | false | acme,lib | SunJCE [plain] SunSASL",
        "lib.Keys ${place}${/}a.cfg | 1 | false | acme | [here/a.cfg] SUN",
        "Keys fips | 2 | true | acme,lib | SUN [fips] SunRsaSign",
        "lib.Broken;lib.Keys | 1 | false | acme,lib | [plain] SUN",
        "lib.Keys a;lib.Keys b | 1 | false | acme,lib | [a] [b] SUN",
      })
  void providerStandsWhereThePlainJarHasIt(
      String lines, int position, boolean declared, String protect, String expected)
      throws IOException {
    JarBuilder providers = new JarBuilder(scratch).sources(PROVIDERS);
    if (declared) {
      providers.file("META-INF/services/java.security.Provider", "lib.Broken\nlib.Keys");
    }
    Path library = providers.jar("keys.jar");
    Path jar = new JarBuilder(scratch).main("acme.Main").sources(MAIN).jar("app.jar");
    String[] options = {"-Dplace=here", "-Djava.security.properties=" + listing(lines, position)};
    String plain =
        vault
            .java("-cp", jar + File.pathSeparator + library, "acme.Main")
            .jvmOptions(options)
            .run()
            .success();
    assertThat(plain).contains(expected);

    PackedApp app = vault.app("keys").protect(protect.split(",")).pack(jar, library);
    assertThat(app.script().jvmOptions(options).run().success()).as("cold").isEqualTo(plain);
    assertThat(app.script().jvmOptions(options).run().success()).as("warm").isEqualTo(plain);
  }

  /** The JDK's first five providers with these lines among them, in place of as many. */
  private Path listing(String lines, int position) throws IOException {
    List<String> names =
        new ArrayList<>(List.of("SUN", "SunRsaSign", "SunEC", "SunJSSE", "SunJCE"));
    names.addAll(position - 1, List.of(lines.split(";")));
    for (int i = 0; i < names.size(); i++) {
      names.set(i, "security.provider." + (i + 1) + "=" + names.get(i));
    }
    return Files.write(scratch.resolve("java.security"), names);
  }
}

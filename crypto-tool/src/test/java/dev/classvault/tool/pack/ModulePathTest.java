package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

class ModulePathTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  /** A module with one package of its own name, whose class Main is its main class. */
  private static Zip module(String name, String... required) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = writer.visitModule(name, 0, null);
    module.visitMainClass(name + "/Main");
    module.visitRequire("java.base", 0, null);
    for (String other : required) {
      module.visitRequire(other, 0, null);
    }
    return new Zip().file("module-info.class", writer.toByteArray()).main(name + "/Main");
  }

  private PackedRelease pack(String module, Path... inputs) throws IOException {
    return target.pack(PackRequest.builder().module(module).build(List.of(inputs)));
  }

  @Test
  void packReadsJarsFoldersExplodedAndAutomaticModulesAndNoManifest() throws IOException {
    Path app =
        module("app", "rules", "auto", "java.sql")
            .manifest("Class-Path: conf/", "Add-Opens: java.base/java.io")
            .write(folder.resolve("app.jar"));
    module("rules").extract(folder.resolve("mods/rules"));
    new Zip().type("auto/A").write(folder.resolve("mods/auto-1.0.jar"));
    Files.writeString(folder.resolve("mods/README"), "");

    ReleaseManifest manifest = pack("app", app, folder.resolve("mods")).manifest();

    assertThat(manifest.program().mainModule()).isEqualTo("app");
    assertThat(manifest.mainClass()).isEqualTo("app.Main");
    assertThat(manifest.roots())
        .extracting(Root::path)
        .containsExactly("", "mods/auto-1.0.jar", "mods/rules.jar");
    assertThat(manifest.addOpens()).isEmpty();
    assertThat(manifest.format()).isEqualTo(2);
  }

  @Test
  void packTakesTheClassAfterTheSlash() throws IOException {
    Path app = module("app").main("app/Other").write(folder.resolve("app.jar"));

    assertThat(pack("app/app.Other", app).manifest().mainClass()).isEqualTo("app.Other");
  }

  @Test
  void packRefusesWhatJavaWouldNotStart() throws IOException {
    Path app = module("app", "rules").write(folder.resolve("app.jar"));
    Path rules = module("rules").write(folder.resolve("rules.jar"));
    Path again = module("rules").write(folder.resolve("rules-2.jar"));
    Path split = module("rules").type("app/A").write(folder.resolve("split.jar"));
    Path classes = new Zip().type("a/A").extract(folder.resolve("classes"));
    Path auto = new Zip().type("auto/A").write(folder.resolve("auto.jar"));
    Path unnamed = new Zip().type("A").write(folder.resolve("unnamed.jar"));

    assertThatThrownBy(() -> pack("app", app)).hasMessageContaining("rules not found");
    assertThatThrownBy(() -> pack("shop", app)).hasMessageContaining("which hold app");
    assertThatThrownBy(() -> pack("app", app, rules, again))
        .hasMessageContainingAll("rules.jar", "rules-2.jar");
    assertThatThrownBy(() -> pack("app", app, split))
        .hasMessageContaining("package app is in both");
    assertThatThrownBy(() -> pack("app", app, classes)).hasMessageContaining("is no module");
    assertThatThrownBy(() -> pack("app/rules.Main", app, rules))
        .hasMessageContaining("has no class");
    assertThatThrownBy(() -> pack("auto", auto)).hasMessageContaining("names no main class");
    assertThatThrownBy(() -> pack("app", app, unnamed))
        .hasMessageContaining("unnamed.jar as a module");
    assertThat(target.objects).isEmpty();
  }
}

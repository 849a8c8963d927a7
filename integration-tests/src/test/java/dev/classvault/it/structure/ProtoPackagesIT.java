package dev.classvault.it.structure;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ProtoPackagesIT {
  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("dev.classvault.proto.(*)..")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPath(Path.of("..", "proto", "target", "classes")));
  }
}

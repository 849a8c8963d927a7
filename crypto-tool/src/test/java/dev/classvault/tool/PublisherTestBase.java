package dev.classvault.tool;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a publisher of its own. */
abstract class PublisherTestBase {
  PublisherFixture fixture;

  @BeforeEach
  void createFixture(@TempDir Path folder) throws IOException {
    fixture = new PublisherFixture(folder);
  }
}

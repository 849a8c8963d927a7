package dev.classvault.tool;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a publisher of its own. */
abstract class DeskTest {
  Desk desk;

  @BeforeEach
  void openDesk(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
  }
}

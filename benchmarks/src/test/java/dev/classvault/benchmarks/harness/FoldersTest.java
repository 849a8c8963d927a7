package dev.classvault.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
  @TempDir Path folder;

  @Test
  void claim_withOtherFiles_succeedsOnlyIfClaimedWhileEmpty() throws IOException {
    Path work = folder.resolve("work");
    assertThat(Folders.claim(work)).isTrue();
    Files.createDirectory(work.resolve("launch"));

    assertThat(Folders.claim(work)).isTrue();
    assertThat(Folders.claim(folder)).isFalse();
  }
}

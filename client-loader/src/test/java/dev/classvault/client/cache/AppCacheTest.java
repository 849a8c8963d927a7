package dev.classvault.client.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.fixture.ClientTestBase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AppCacheTest extends ClientTestBase {
  private static final byte[] CONTENT = {1, 2, 3};

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void createOpensTheFolderToItsOwnerOnly() throws IOException {
    assertThat(Files.getPosixFilePermissions(cache().file("a").getParentFile().toPath()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void writeThatFailsHalfwayKeepsTheOldFileAndLeavesNoOther() {
    File file = cache().file("folder/file");
    assertThat(cache().write(file, CONTENT)).isTrue();
    boolean written =
        cache()
            .write(
                file,
                out -> {
                  out.write(9);
                  throw new IOException("No space left on device");
                });
    assertThat(written).isFalse();
    assertThat(file).hasBinaryContent(CONTENT);
    assertThat(AppCache.list(file.getParentFile())).containsExactly(file);
  }

  @Test
  void writeToAnUnwritableFolderReturnsFalse() throws IOException {
    makeCacheUnwritable();
    assertThat(cache().isWritable()).isFalse();
    assertThat(cache().write(cache().file("folder/file"), CONTENT)).isFalse();
  }

  @Test
  void writeAfterTheCacheIsDeletedDoesNotMakeItAgain() throws IOException {
    AppCache cache = cache();
    Path root = cache.file("a").getParentFile().toPath();
    Files.delete(root);
    assertThat(cache.write(cache.file("folder/file"), CONTENT)).isFalse();
    assertThat(root).doesNotExist();
  }

  @Test
  void readPastTheLimitGivesNull() {
    File file = cache().file("file");
    cache().write(file, CONTENT);
    assertThat(AppCache.read(file, 3)).isEqualTo(CONTENT);
    assertThat(AppCache.read(file, 2)).isNull();
  }
}

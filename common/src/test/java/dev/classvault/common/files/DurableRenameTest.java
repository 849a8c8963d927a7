package dev.classvault.common.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DurableRenameTest {
  @TempDir Path folder;

  @Test
  void renameReplacesAFile() throws IOException {
    Path from = Files.writeString(folder.resolve("from"), "new");
    Path to = Files.writeString(folder.resolve("to"), "old");
    DurableRename.rename(from, to);
    assertThat(to).hasContent("new");
    assertThat(from).doesNotExist();
  }

  @Test
  void renameRefusesToReplaceAFolderWithContent() throws IOException {
    Path from = Files.createDirectory(folder.resolve("from"));
    Path to = Files.createDirectory(folder.resolve("to"));
    Path key = Files.writeString(to.resolve("key"), "secret");
    assertThatThrownBy(() -> DurableRename.rename(from, to)).hasMessageContaining(to.toString());
    assertThat(key).hasContent("secret");
  }

  @Test
  void errorGetsThePathUnlessItHasOne() {
    IOException full = new IOException("No space left on device");
    assertThat(DurableRename.withPath(folder, full))
        .hasMessage(folder + ": No space left on device")
        .hasCause(full);
    IOException missing = new NoSuchFileException("other");
    assertThat(DurableRename.withPath(folder, missing)).isSameAs(missing);
  }
}

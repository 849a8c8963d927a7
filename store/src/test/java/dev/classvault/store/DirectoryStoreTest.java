package dev.classvault.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DirectoryStoreTest extends StoreContract {
  @TempDir Path folder;

  /** A second process, which increments a counter in the same store. */
  static final class Counting {
    private Counting() {}

    public static void main(String[] args) throws IOException {
      Store store = Stores.open(args[0]);
      for (int i = 0; i < 100; i++) {
        increment(store, "count");
      }
    }
  }

  @Override
  Store open() {
    return Stores.openForPublishing(folder.toString());
  }

  @Test
  void compareAndSwapFromSeveralProcessesLosesNoUpdate() throws Exception {
    store.putIfAbsent("count", bytes(0));
    ProcessBuilder counting =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Counting.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    assertThat(inParallel(3, i -> () -> counting.start().waitFor())).containsOnly(0);
    assertThat(store.get("count")).isEqualTo(bytes(300));
  }

  @Test
  void aWriteRemovesAbandonedDraftsAndLeavesNoneOfItsOwn() throws IOException {
    Path scratch = Files.createDirectories(folder.resolve(".tmp"));
    Path abandoned = Files.createFile(scratch.resolve("abandoned"));
    Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minus(Duration.ofDays(1))));
    Path inUse = Files.createFile(scratch.resolve("in-use"));
    store.putIfAbsent("a", bytes("x"));
    store.compareAndSwap("a", bytes("other"), bytes("y"));
    assertThat(scratch.toFile().listFiles()).containsExactly(inUse.toFile());
  }

  @Test
  void listHidesTheDraftsOfACopyingTool() throws IOException {
    store.putIfAbsent("a/b", bytes("x"));
    Files.createFile(folder.resolve("a/.c.Xy12zA"));
    assertThat(store.list("a/")).extracting(Store.Item::name).containsExactly("a/b");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void getOfASymbolicLinkFails(@TempDir Path outside) throws IOException {
    Files.createSymbolicLink(folder.resolve("a"), Files.writeString(outside.resolve("key"), "x"));
    assertThatThrownBy(() -> store.get("a")).hasMessageContaining("not a regular file");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void getThroughAFileInAFoldersPlaceIsAnErrorNotAbsence() throws IOException {
    Files.createFile(folder.resolve("a"));
    assertThatThrownBy(() -> store.get("a/b")).isInstanceOf(IOException.class);
  }

  @Test
  void openOfAMissingFolderOrAFileNamesTheCause() throws IOException {
    String missing = folder.resolve("missing").toString();
    String file = Files.createFile(folder.resolve("file")).toString();
    assertThatThrownBy(() -> Stores.open(missing)).hasMessageContaining("no store at " + missing);
    assertThatThrownBy(() -> Stores.open(file)).hasMessageContaining("not a folder");
    assertThat(Stores.create(missing).list("a/")).isEmpty();
  }

  @Test
  void openOfAnEmptyNameIsRefusedAndNotTakenForTheCurrentFolder() {
    assertThatThrownBy(() -> Stores.open("")).hasMessageContaining("name is empty");
  }
}

package dev.classvault.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.wire.Limits;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kind of store must do. */
abstract class StoreContract {
  Store store;

  /** Another handle on this test's store, which starts empty. */
  abstract Store open() throws IOException;

  @BeforeEach
  void openStore() throws IOException {
    store = open();
  }

  @AfterEach
  void closeStore() throws IOException {
    store.close();
  }

  static byte[] bytes(Object text) {
    return text.toString().getBytes(UTF_8);
  }

  /** Increments the number in an object by compare-and-swap, retrying on conflict. */
  static void increment(Store store, String name) throws IOException {
    byte[] seen;
    do {
      seen = store.get(name);
    } while (!store.compareAndSwap(
        name, seen, bytes(Integer.parseInt(new String(seen, UTF_8)) + 1)));
  }

  static <T> List<T> inParallel(int count, IntFunction<Callable<T>> task) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          threads.invokeAll(IntStream.range(0, count).mapToObj(task).toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void readsOfAnEmptyStoreFindNothing() throws IOException {
    assertThat(store.get("a/b")).isNull();
    assertThat(store.exists("a/b")).isFalse();
    assertThat(store.list("a/")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5 << 20})
  void getAfterPutGivesEveryByte(int size) throws IOException {
    byte[] data = new byte[size];
    new Random(size).nextBytes(data);
    assertThat(store.putIfAbsent("a/b", data)).isTrue();
    try (Store other = open()) {
      assertThat(other.get("a/b")).isEqualTo(data);
      assertThat(other.exists("a/b")).isTrue();
    }
  }

  @Test
  void putIfAbsentOnATakenNameChangesNothing() throws IOException {
    store.putIfAbsent("a", bytes("first"));
    assertThat(store.putIfAbsent("a", bytes("first"))).isFalse();
    assertThat(store.putIfAbsent("a", bytes("second"))).isFalse();
    assertThat(store.get("a")).isEqualTo(bytes("first"));
  }

  @Test
  void putIfAbsentFromManyThreadsHasOneWinner() throws Exception {
    List<Boolean> won = inParallel(16, i -> () -> store.putIfAbsent("a/b", bytes(i)));
    assertThat(won).containsOnlyOnce(true);
    assertThat(store.get("a/b")).isEqualTo(bytes(won.indexOf(true)));
  }

  @Test
  void compareAndSwapReplacesOnlyWhatWasExpected() throws IOException {
    assertThat(store.compareAndSwap("a", bytes(""), bytes("new"))).isFalse();
    assertThat(store.exists("a")).isFalse();
    store.putIfAbsent("a", bytes("old"));
    assertThat(store.compareAndSwap("a", bytes("other"), bytes("new"))).isFalse();
    assertThat(store.get("a")).isEqualTo(bytes("old"));
    assertThat(store.compareAndSwap("a", bytes("old"), bytes("new"))).isTrue();
    assertThat(store.get("a")).isEqualTo(bytes("new"));
  }

  @Test
  void compareAndSwapFromManyThreadsLosesNoUpdate() throws Exception {
    store.putIfAbsent("count", bytes(0));
    try (Store other = open()) {
      inParallel(
          40,
          i ->
              () -> {
                increment(i % 2 == 0 ? store : other, "count");
                return i;
              });
    }
    assertThat(store.get("count")).isEqualTo(bytes(40));
  }

  @Test
  void listGivesEveryDepthBelowThePrefixAndNothingBeside() throws IOException {
    for (String name : List.of("a/one", "a/b/c/three", "ab/beside", "top")) {
      store.putIfAbsent(name, bytes(name));
    }
    assertThat(store.list("a/"))
        .allSatisfy(
            item -> {
              assertThat(item.size()).isEqualTo(item.name().length());
              assertThat(item.modified()).isAfter(Instant.now().minusSeconds(600));
            })
        .extracting(Store.Item::name)
        .containsExactlyInAnyOrder("a/one", "a/b/c/three");
  }

  @Test
  void listOfMoreThanOnePageIsComplete() throws Exception {
    inParallel(1100, i -> () -> store.putIfAbsent("many/" + i, bytes(i)));
    List<String> names = new ArrayList<>();
    store.forEachName("many/", names::add);
    assertThat(store.list("many/")).extracting(Store.Item::name).hasSameElementsAs(names);
    assertThat(store.list("many/"))
        .extracting(Store.Item::name)
        .doesNotHaveDuplicates()
        .hasSize(1100);
  }

  @Test
  void deleteFreesTheNameAndMayBeRepeated() throws IOException {
    store.putIfAbsent("a/b", bytes("old"));
    store.delete("a/b");
    store.delete("a/b");
    assertThat(store.list("a/")).isEmpty();
    assertThat(store.putIfAbsent("a/b", bytes("new"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "../x", "a/../../x", "/x", "a//b", "a/", ".lock", "a\\b", "C:x", "a\0"})
  void aNameThatCouldSteerAPathIsRefused(String name) {
    Class<?> refused = IllegalArgumentException.class;
    assertThatThrownBy(() -> store.get(name)).isInstanceOf(refused);
    assertThatThrownBy(() -> store.putIfAbsent(name, bytes("x"))).isInstanceOf(refused);
    assertThatThrownBy(() -> store.delete(name)).isInstanceOf(refused);
    assertThatThrownBy(() -> store.list(name + "/")).isInstanceOf(refused);
  }

  @Test
  void putOfAnOversizedObjectIsRefused() throws IOException {
    assertThatThrownBy(() -> store.putIfAbsent("a", new byte[Limits.SEALED_BYTES + 1]))
        .hasMessageContaining("over the limit of 64 MiB");
    assertThat(store.exists("a")).isFalse();
  }
}

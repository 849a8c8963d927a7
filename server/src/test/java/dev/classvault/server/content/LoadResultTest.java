package dev.classvault.server.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadResultTest {
  private final AsyncCache<String, LoadResult<String>> cache = Caffeine.newBuilder().buildAsync();
  private final List<CompletableFuture<LoadResult<String>>> loads = new ArrayList<>();

  private CompletableFuture<String> get() {
    return LoadResult.get(
        cache,
        "key",
        () -> {
          loads.add(new CompletableFuture<>());
          return loads.get(loads.size() - 1);
        });
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 2"})
  void concurrentCallersShareALoadAndLaterOnesOnlyIfItIsCacheable(
      boolean cacheable, int loadCount) {
    List<CompletableFuture<String>> callers = List.of(get(), get());
    loads.get(0).complete(LoadResult.of("value", cacheable));
    assertThat(callers).allSatisfy(caller -> assertThat(caller).isCompletedWithValue("value"));

    assertThat(get().isDone()).isEqualTo(cacheable);
    assertThat(loads).hasSize(loadCount);
  }

  @Test
  void callerThatSeesAFailureLoadsAgainAtOnce() {
    IOException error = new IOException("store down");
    CompletableFuture<String> first = get();
    CompletableFuture<String> retry = first.exceptionallyCompose(failure -> get());
    loads.get(0).completeExceptionally(error);
    assertThatThrownBy(first::join).cause().isSameAs(error);

    loads.get(1).complete(LoadResult.of("value", true));
    assertThat(retry).isCompletedWithValue("value");
  }
}

package dev.classvault.server.transport;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why a request failed, at most once a second, since an outage fails every request. */
final class StoreFailureLog {
  private static final Logger LOG = LoggerFactory.getLogger(StoreFailureLog.class);
  private static final AtomicLong LAST_SECOND = new AtomicLong(Long.MIN_VALUE);

  private StoreFailureLog() {}

  static void report(RuntimeException error) {
    long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
    if (LAST_SECOND.getAndSet(second) == second) {
      return;
    }
    Throwable cause = error instanceof CompletionException ? error.getCause() : error;
    if (cause instanceof Failure failure) {
      LOG.warn("Cannot answer: {} {}", Text.printable(failure.problem()), failure.remedy());
    } else if (cause instanceof IOException) {
      LOG.warn("Cannot read the store: {}", Text.printable(cause.toString()));
    } else {
      LOG.error("Cannot answer.", cause);
    }
  }
}

package dev.classvault.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a line for each request to the logger {@code dev.classvault.access}. It works in batches
 * on a thread of its own, so a slow log never stalls an event loop.
 */
public final class AccessLog implements Consumer<AccessRecord>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger("dev.classvault.access");
  private static final int LONGEST_NAME = 300;

  private final BlockingQueue<AccessRecord> backlog;
  private final AtomicLong dropped = new AtomicLong();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("classvault-log", true));

  /** When this many records are queued, further ones are dropped and counted. */
  public AccessLog(int longestBacklog) {
    backlog = new ArrayBlockingQueue<>(longestBacklog);
    var unused = writer.scheduleWithFixedDelay(this::drain, 50, 50, TimeUnit.MILLISECONDS);
  }

  @Override
  public void accept(AccessRecord access) {
    boolean routine = access.kind() == AccessRecord.Kind.HEALTH && access.status() == 200;
    if (!routine && !backlog.offer(access.withClassNameCutTo(LONGEST_NAME))) {
      dropped.incrementAndGet();
    }
  }

  private synchronized void drain() {
    List<AccessRecord> batch = new ArrayList<>();
    backlog.drainTo(batch);
    batch.forEach(access -> LOG.info(line(access)));
    long lost = dropped.getAndSet(0);
    if (lost > 0) {
      LOG.warn("The log cannot keep up: {} requests are not in it.", lost);
    }
  }

  /** The class name is URL-encoded, so that it cannot inject a line break or a field. */
  static String line(AccessRecord access) {
    StringBuilder line = new StringBuilder(256);
    line.append(access.start()).append(" client=").append(access.client().getHostAddress());
    line.append(" license=").append(requireNonNullElse(access.licenseId(), "-"));
    line.append(" app=").append(requireNonNullElse(access.app(), "-"));
    line.append(" release=").append(requireNonNullElse(access.release(), "-"));
    line.append(" kind=").append(access.kind().label());
    line.append(" status=").append(access.status());
    line.append(" bytes=").append(access.bytes());
    line.append(" ms=").append(access.duration().toMillis());
    if (!access.complete()) {
      line.append(" cut=true");
    }
    String name = access.className();
    if (name != null) {
      line.append(" class=").append(URLEncoder.encode(name, UTF_8));
    }
    return line.toString();
  }

  @Override
  public void close() {
    writer.shutdown();
    drain();
  }
}

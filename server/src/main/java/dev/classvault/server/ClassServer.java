package dev.classvault.server;

import dev.classvault.common.failure.Failure;
import dev.classvault.server.access.LicenseCache;
import dev.classvault.server.access.RateLimiter;
import dev.classvault.server.api.ReplyBuilder;
import dev.classvault.server.api.RequestDispatcher;
import dev.classvault.server.content.AsyncStoreReader;
import dev.classvault.server.content.ObjectCache;
import dev.classvault.server.content.ReleaseCache;
import dev.classvault.server.monitor.AccessLog;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.server.monitor.Metrics;
import dev.classvault.server.transport.CertificateReloader;
import dev.classvault.server.transport.ConnectionContext;
import dev.classvault.server.transport.HttpListener;
import dev.classvault.store.Store;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A running server. Closing it leaves the store open.
 *
 * <pre>{@code
 * try (ClassServer server = ClassServer.builder(store).tls(chain, key).start()) {
 *   String url = server.url();
 * }
 * }</pre>
 */
public final class ClassServer implements AutoCloseable {
  private static final int CERTIFICATE_CHECK_SECONDS = 5;

  /** The actions that {@link #close} runs, in order. */
  private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

  private final HeapBudget heap = new HeapBudget(Runtime.getRuntime().maxMemory());
  private final HttpListener listener;
  private final @Nullable Metrics metrics;
  private final String url;

  /** Returns a builder. By default the server listens on a free loopback port. */
  public static ServerBuilder builder(Store store) {
    return new ServerBuilder(store);
  }

  ClassServer(ServerBuilder settings, @Nullable CertificateReloader certificates) {
    ServerLimits limits = settings.limits;
    // Three thread pools, so that launches, downloads and a flood of invalid tokens cannot starve
    // each other.
    AsyncStoreReader records =
        reader(settings, "records", heap.recordReaders(), heap.queuedReads());
    AsyncStoreReader blocks = reader(settings, "blocks", heap.blockReaders(), heap.queuedReads());
    AsyncStoreReader unlisted =
        reader(settings, "unlisted", heap.unlistedReaders(), heap.queuedUnlistedReads());
    ObjectCache objects = new ObjectCache(blocks, limits.cacheBytes());
    RequestDispatcher dispatcher =
        new RequestDispatcher(
            settings.pathPrefix,
            new LicenseCache(records, unlisted, heap.licenses()),
            new RateLimiter(limits.requestsPerLicense(), settings.clock),
            new ReplyBuilder(new ReleaseCache(blocks, heap.releases()), objects));
    try {
      metrics = settings.metricsPort == null ? null : new Metrics(settings.metricsPort);
      listener =
          new HttpListener(
              new InetSocketAddress(settings.address, settings.port),
              certificates,
              limits.connections(),
              heap.requests(),
              new ConnectionContext(
                  dispatcher::answer,
                  settings.clock,
                  System::nanoTime,
                  limits.clientTimeout(),
                  observer(settings, metrics)));
    } catch (Failure e) {
      close();
      throw e;
    }
    closers.push(() -> listener.stop(limits.shutdownGrace()));
    url = url(certificates != null, settings.address, port()) + settings.pathPrefix;
    if (metrics != null) {
      publish(metrics, objects, () -> records.reads() + blocks.reads() + unlisted.reads());
    }
    if (certificates != null) {
      watch(certificates);
    }
  }

  private AsyncStoreReader reader(ServerBuilder settings, String job, int threads, int queued) {
    AsyncStoreReader reader =
        new AsyncStoreReader(settings.store, "classvault-" + job, threads, queued);
    closers.push(reader::close);
    return reader;
  }

  private Consumer<AccessRecord> observer(ServerBuilder settings, @Nullable Metrics counted) {
    Consumer<AccessRecord> observer = settings.observer;
    if (counted != null) {
      closers.push(counted::close);
      observer = counted.andThen(observer);
    }
    if (settings.accessLog) {
      AccessLog log = new AccessLog(heap.logBacklog());
      closers.push(log::close);
      observer = log.andThen(observer);
    }
    return observer;
  }

  private void publish(Metrics to, ObjectCache objects, DoubleSupplier reads) {
    to.gauge("classvault_connections", "Open connections", listener::openConnections);
    to.counter(
        "classvault_refused_connections_total",
        "Connections closed because too many were open, or their requests found no memory",
        listener::refusedConnections);
    to.gauge("classvault_cache_bytes", "Bytes of objects in the cache", objects::bytes);
    to.gauge(
        "classvault_buffer_bytes", "Bytes of network buffers in use", HttpListener::bufferBytes);
    to.counter("classvault_store_reads_total", "Reads sent to the store", reads);
  }

  private void watch(CertificateReloader certificates) {
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(
            new DefaultThreadFactory("classvault-tls", true));
    closers.push(timer::shutdown);
    var unused =
        timer.scheduleWithFixedDelay(
            certificates::refresh,
            CERTIFICATE_CHECK_SECONDS,
            CERTIFICATE_CHECK_SECONDS,
            TimeUnit.SECONDS);
    if (metrics != null) {
      metrics.gauge(
          "classvault_certificate_expiry_seconds",
          "When the certificate ends, in seconds since 1970",
          () -> (double) certificates.expiry().getEpochSecond());
    }
  }

  private static String url(boolean tls, InetAddress address, int port) {
    boolean local = address.isAnyLocalAddress() || address.equals(InetAddress.getLoopbackAddress());
    String host = local ? "localhost" : NetUtil.toAddressString(address);
    return (tls ? "https://" : "http://") + NetUtil.toSocketAddressString(host, port);
  }

  public int port() {
    return listener.address().getPort();
  }

  /** The server's URL as seen from this machine, with the path prefix and no trailing slash. */
  public String url() {
    return url;
  }

  /** The loopback port of the metrics endpoint, if it is enabled. */
  public OptionalInt metricsPort() {
    return metrics == null ? OptionalInt.empty() : OptionalInt.of(metrics.port());
  }

  /** Stops accepting connections, and waits for responses in progress. Idempotent. */
  @Override
  public void close() {
    for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
      closer.run();
    }
  }
}

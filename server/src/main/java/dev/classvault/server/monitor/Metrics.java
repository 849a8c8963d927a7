package dev.classvault.server.monitor;

import dev.classvault.common.failure.Failure;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.IOException;
import java.net.InetAddress;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** Serves Prometheus metrics on a loopback port. No label value comes from a client. */
public final class Metrics implements Consumer<AccessRecord>, AutoCloseable {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter requests =
      Counter.builder()
          .name("classvault_requests_total")
          .help("Requests answered")
          .labelNames("kind", "status")
          .withoutExemplars()
          .register(registry);
  private final Counter bytes =
      Counter.builder()
          .name("classvault_sent_bytes_total")
          .help("Bytes of response bodies")
          .withoutExemplars()
          .register(registry);
  private final Counter aborted =
      Counter.builder()
          .name("classvault_cut_responses_total")
          .help("Responses whose connection ended first")
          .withoutExemplars()
          .register(registry);
  private final Histogram durations =
      Histogram.builder()
          .name("classvault_request_seconds")
          .help("Time from a request's end to its response's last byte")
          .labelNames("kind")
          .classicOnly()
          .classicUpperBounds(0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)
          .withoutExemplars()
          .register(registry);
  private final HTTPServer endpoint;

  /** Starts to listen; port 0 picks a free one. */
  public Metrics(int port) {
    try {
      endpoint =
          HTTPServer.builder()
              .inetAddress(InetAddress.getLoopbackAddress())
              .port(port)
              .registry(registry)
              .buildAndStart();
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot serve metrics on port " + port + ": " + e.getMessage() + ".",
          "Choose another port with --metrics-port.");
    }
  }

  public void gauge(String name, String help, DoubleSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(callback -> callback.call(value.getAsDouble()))
        .register(registry);
  }

  public void counter(String name, String help, DoubleSupplier value) {
    CounterWithCallback.builder()
        .name(name)
        .help(help)
        .callback(callback -> callback.call(value.getAsDouble()))
        .register(registry);
  }

  @Override
  public void accept(AccessRecord access) {
    String kind = access.kind().label();
    requests.labelValues(kind, Integer.toString(access.status())).inc();
    bytes.inc(access.bytes());
    durations.labelValues(kind).observe(Unit.nanosToSeconds(access.duration().toNanos()));
    if (!access.complete()) {
      aborted.inc();
    }
  }

  public int port() {
    return endpoint.getPort();
  }

  @Override
  public void close() {
    endpoint.close();
  }
}

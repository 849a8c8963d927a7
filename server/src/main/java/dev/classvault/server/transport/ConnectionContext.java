package dev.classvault.server.transport;

import dev.classvault.server.api.Exchange;
import dev.classvault.server.api.Reply;
import dev.classvault.server.monitor.AccessRecord;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * What all connections share.
 *
 * @param responder answers a request without blocking
 * @param clock dates each request
 * @param nanoTime the monotonic time, which measures {@code clientTimeout}
 * @param clientTimeout for a whole request to arrive, and for the client to read each 64 KiB of a
 *     response
 * @param observer is called on an event loop after each response, so it must not block
 */
public record ConnectionContext(
    Function<Exchange, CompletableFuture<Reply>> responder,
    Clock clock,
    LongSupplier nanoTime,
    Duration clientTimeout,
    Consumer<AccessRecord> observer) {}

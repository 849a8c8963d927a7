package dev.classvault.server.transport;

import dev.classvault.server.api.RequestDispatcher;
import dev.classvault.server.monitor.AccessRecord;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What all connections share.
 *
 * @param clientTimeout for a whole request to arrive, and for each piece of a response to be taken
 * @param observer is told of each request on an event loop, so it must be quick
 */
public record ConnectionContext(
    RequestDispatcher api, Clock clock, Duration clientTimeout, Consumer<AccessRecord> observer) {}

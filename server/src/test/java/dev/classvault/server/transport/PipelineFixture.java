package dev.classvault.server.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Connections that share a request budget, and must give back every buffer and all of it. */
abstract class PipelineFixture {
  static final int BUDGET_BYTES = 1 << 20;

  final AtomicInteger refusals = new AtomicInteger();
  EmbeddedConnection client;

  private final RequestBudget budget = new RequestBudget(BUDGET_BYTES, refusals::incrementAndGet);
  private final List<EmbeddedConnection> connections = new ArrayList<>();

  @BeforeEach
  void connectClient() throws Exception {
    client = connect();
  }

  EmbeddedConnection connect() throws Exception {
    EmbeddedConnection connection = new EmbeddedConnection(budget);
    connections.add(connection);
    return connection;
  }

  @AfterEach
  void checkForLeaks() {
    connections.forEach(EmbeddedConnection::disconnectAndCheckForLeaks);
    assertThat(budget.resize(0, BUDGET_BYTES / 2)).as("the whole budget is free").isTrue();
  }
}

package dev.classvault.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Charges one connection's requests to the {@link RequestBudget}, from their first byte to the end
 * of their response. It precedes the HTTP decoder, and its state is confined to the event loop.
 */
final class RequestBudgetHandler extends ChannelInboundHandlerAdapter {
  /**
   * Input is passed on in slices of this size, which bounds the bytes that are charged to the wrong
   * pipelined request.
   */
  private static final int SLICE_BYTES = 2 << 10;

  /** Buffers double as they grow. */
  private static final int HEAP_PER_BYTE = 2;

  private final RequestBudget budget;
  private long arriving;
  private long waiting;
  private boolean stopped;

  RequestBudgetHandler(RequestBudget budget) {
    this.budget = budget;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    try {
      while (bytes.isReadable() && !stopped) {
        int length = Math.min(SLICE_BYTES, bytes.readableBytes());
        if (reserve(arriving + HEAP_PER_BYTE * (long) length, waiting)) {
          context.fireChannelRead(bytes.readRetainedSlice(length));
        } else {
          stop();
          context.fireUserEventTriggered(ConnectionHandler.OVERRUN);
        }
      }
    } finally {
      bytes.release();
    }
  }

  /** Call when a request is complete. Returns false if the budget has no room to queue it. */
  boolean admit(int weight) {
    return reserve(0, waiting + weight);
  }

  /** Call when an admitted request has been answered or dropped. */
  void release(int weight) {
    reserve(arriving, waiting - weight);
  }

  boolean hasWaitingRequests() {
    return waiting > 0;
  }

  /** Discards all further input. */
  void stop() {
    stopped = true;
  }

  /**
   * Requests that are waiting for the store stay in memory after a disconnect, so they stay
   * charged.
   */
  @Override
  public void channelInactive(ChannelHandlerContext context) {
    stop();
    reserve(0, waiting);
    context.fireChannelInactive();
  }

  private boolean reserve(long newArriving, long newWaiting) {
    if (!budget.resize(arriving + waiting, newArriving + newWaiting)) {
      return false;
    }
    arriving = newArriving;
    waiting = newWaiting;
    return true;
  }
}

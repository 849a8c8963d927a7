package dev.classvault.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Charges one connection's requests to the budget, from their first byte to the end of their
 * answers. It sits before the HTTP decoder, and all of its state belongs to the event loop.
 */
final class RequestBudgetHandler extends ChannelInboundHandlerAdapter {
  /** The decoder gets this much at a time, so no more is charged to the wrong request. */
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
        if (hold(arriving + HEAP_PER_BYTE * (long) length, waiting)) {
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

  /** The request that was arriving is whole. Returns false if there is no room for it to wait. */
  boolean admit(int weight) {
    return hold(0, waiting + weight);
  }

  /** A request that was admitted is done with. */
  void release(int weight) {
    hold(arriving, waiting - weight);
  }

  boolean hasWaitingRequests() {
    return waiting > 0;
  }

  /** Discards all further input. */
  void stop() {
    stopped = true;
  }

  /** Requests that wait for the store outlive their connection, and so does their charge. */
  @Override
  public void channelInactive(ChannelHandlerContext context) {
    stop();
    hold(0, waiting);
    context.fireChannelInactive();
  }

  private boolean hold(long newArriving, long newWaiting) {
    if (!budget.resize(arriving + waiting, newArriving + newWaiting)) {
      return false;
    }
    arriving = newArriving;
    waiting = newWaiting;
    return true;
  }
}

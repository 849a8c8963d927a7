package dev.classvault.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Withholds a client's close_notify alert from the TLS engine until its requests are answered,
 * because the native engine sends nothing after receiving it. TLS 1.3 encrypts the record type, so
 * this holds back any record that is as short as an alert and is the last one received.
 */
final class CloseNotifyDelay extends ByteToMessageDecoder {
  private static final int HEADER_BYTES = 5;
  private static final int LENGTH_OFFSET = 3;
  private static final int LONGEST_ALERT_BYTES = 128;

  private final BooleanSupplier answering;
  private int restOfRecord;
  private boolean holding;
  private boolean inputEnded;

  CloseNotifyDelay(BooleanSupplier answering) {
    this.answering = answering;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (restOfRecord == 0) {
      if (in.readableBytes() < HEADER_BYTES) {
        return;
      }
      int length = HEADER_BYTES + in.getUnsignedShort(in.readerIndex() + LENGTH_OFFSET);
      holding =
          length <= LONGEST_ALERT_BYTES && in.readableBytes() <= length && answering.getAsBoolean();
      if (holding) {
        return;
      }
      restOfRecord = length;
    }
    int length = Math.min(restOfRecord, in.readableBytes());
    restOfRecord -= length;
    out.add(in.readRetainedSlice(length));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
    if (holding && event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
    } else if (event != ConnectionHandler.IDLE) {
      super.userEventTriggered(context, event);
    } else if (holding) {
      // Deferred, because this event can be fired from within decode().
      context.executor().execute(() -> resume(context));
    }
  }

  private void resume(ChannelHandlerContext context) {
    try {
      if (holding && context.channel().isActive()) {
        channelRead(context, Unpooled.EMPTY_BUFFER);
        channelReadComplete(context);
        if (inputEnded) {
          userEventTriggered(context, ChannelInputShutdownEvent.INSTANCE);
        }
      }
    } catch (Exception e) {
      context.fireExceptionCaught(e);
    }
  }
}

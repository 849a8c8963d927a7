package dev.classvault.server.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the TLS engine is given, and when. */
class CloseNotifyDelayTest {
  /** The encrypted size of an alert in TLS 1.3. */
  private static final String ALERT = record(19);

  private static final String DATA = record(200);
  private static final String END_OF_INPUT = "<end>";

  private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(false);
  private final StringBuilder passedOn = new StringBuilder();
  private boolean answering = true;
  private final EmbeddedChannel channel =
      new EmbeddedChannel(new CloseNotifyDelay(() -> answering), new Recorder());

  private final class Recorder extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf bytes = (ByteBuf) message;
      passedOn.append(bytes.toString(ISO_8859_1));
      bytes.release();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      passedOn.append(event instanceof ChannelInputShutdownEvent ? END_OF_INPUT : event);
    }
  }

  private static String record(int length) {
    return "\27\3\3\0" + (char) length + "x".repeat(length);
  }

  private void send(String text) {
    channel.writeInbound(allocator.heapBuffer().writeBytes(text.getBytes(ISO_8859_1)));
  }

  private void finishAnswering() {
    answering = false;
    channel.pipeline().fireUserEventTriggered(ConnectionHandler.IDLE);
    channel.runPendingTasks();
  }

  @AfterEach
  void checkForLeaks() {
    channel.finishAndReleaseAll();
    assertThat(allocator.metric().usedHeapMemory()).as("bytes of leaked buffers").isZero();
  }

  @Test
  void shortLastRecordWaitsUntilTheRequestsAreAnswered() {
    send(DATA + ALERT);
    assertThat(passedOn).hasToString(DATA);
    finishAnswering();
    assertThat(passedOn).hasToString(DATA + ALERT);
  }

  @Test
  void shortRecordPassesOnAnIdleConnection() {
    answering = false;
    send(ALERT);
    assertThat(passedOn).hasToString(ALERT);
  }

  @Test
  void shortRecordPassesOnceAnotherFollowsIt() {
    send(ALERT);
    send(DATA);
    assertThat(passedOn).hasToString(ALERT + DATA);
  }

  @Test
  void recordBoundariesAreFoundWhenBytesArriveOneByOne() {
    (DATA + ALERT).chars().forEach(c -> send(String.valueOf((char) c)));
    assertThat(passedOn).hasToString(DATA);
    finishAnswering();
    assertThat(passedOn).hasToString(DATA + ALERT);
  }

  @Test
  void endOfInputWaitsBehindTheHeldRecord() {
    send(ALERT);
    channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    assertThat(passedOn).isEmpty();
    finishAnswering();
    assertThat(passedOn).hasToString(ALERT + END_OF_INPUT);
  }

  @Test
  void heldRecordIsReleasedWhenTheConnectionCloses() {
    send(ALERT);
    assertThat(allocator.metric().usedHeapMemory()).isPositive();
    channel.finishAndReleaseAll();
    assertThat(allocator.metric().usedHeapMemory()).isZero();
  }
}

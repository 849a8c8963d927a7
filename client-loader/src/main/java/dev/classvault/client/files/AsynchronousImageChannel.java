package dev.classvault.client.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.CompletionHandler;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** An {@link ImageChannel} whose operations run on an executor, or each on a thread of its own. */
final class AsynchronousImageChannel extends AsynchronousFileChannel {
  private final ImageChannel channel;
  private final @Nullable ExecutorService executor;

  AsynchronousImageChannel(ImageChannel channel, @Nullable ExecutorService executor) {
    this.channel = channel;
    this.executor = executor;
  }

  private <T extends Runnable> T run(T task) {
    if (executor != null) {
      executor.execute(task);
    } else {
      Thread thread = new Thread(task);
      thread.setDaemon(true);
      thread.start();
    }
    return task;
  }

  @Override
  public Future<Integer> read(ByteBuffer target, long at) {
    return run(new FutureTask<>(() -> channel.read(target, at)));
  }

  @Override
  public <A> void read(
      ByteBuffer target, long at, A attachment, CompletionHandler<Integer, ? super A> handler) {
    Runnable unused =
        run(
            () -> {
              int count;
              try {
                count = channel.read(target, at);
              } catch (IOException | RuntimeException | Error e) {
                handler.failed(e, attachment);
                return;
              }
              handler.completed(count, attachment);
            });
  }

  @Override
  public FileLock tryLock(long at, long length, boolean shared) {
    return channel.lock(at, length, shared);
  }

  @Override
  public Future<FileLock> lock(long at, long length, boolean shared) {
    FileLock lock = tryLock(at, length, shared);
    return run(new FutureTask<>(() -> lock));
  }

  @Override
  public <A> void lock(
      long at,
      long length,
      boolean shared,
      A attachment,
      CompletionHandler<FileLock, ? super A> handler) {
    handler.completed(tryLock(at, length, shared), attachment);
  }

  @Override
  public long size() throws IOException {
    return channel.size();
  }

  @Override
  public boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  @Override
  public void force(boolean metadata) {}

  @Override
  public AsynchronousFileChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public Future<Integer> write(ByteBuffer source, long at) {
    throw new NonWritableChannelException();
  }

  @Override
  public <A> void write(
      ByteBuffer source, long at, A attachment, CompletionHandler<Integer, ? super A> handler) {
    throw new NonWritableChannelException();
  }
}

package dev.classvault.cli;

import dev.classvault.common.process.ChildProcess;
import dev.classvault.tool.launcher.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A private temporary folder that is deleted when it is closed, or at shutdown after a signal. */
final class TemporaryFolder implements Closeable {
  private final ScratchFolder folder = new ScratchFolder("classvault-");
  private final CountDownLatch removed = new CountDownLatch(1);

  /** The thread that creates it must close it. */
  TemporaryFolder() throws IOException {
    Thread owner = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(owner)));
  }

  Path folder() {
    return folder.path();
  }

  /** Runs a child that does not outlive the folder, and returns its exit code. */
  int run(ProcessBuilder command) throws IOException {
    return ChildProcess.run(
        command,
        builder -> {
          Process child = builder.start();
          folder.watch(child.toHandle());
          return child;
        });
  }

  /** Interrupts the owning thread first, since it would otherwise keep writing to the folder. */
  private void stop(Thread owner) {
    try {
      if (removed.getCount() > 0) {
        Terminal.suppressErrors();
        owner.interrupt();
      }
      if (!removed.await(3, TimeUnit.SECONDS)) {
        close();
      }
    } catch (InterruptedException | IOException e) {
      System.err.println("classvault: warning: could not remove " + folder() + ".");
    }
  }

  @Override
  public void close() throws IOException {
    folder.close();
    removed.countDown();
  }
}

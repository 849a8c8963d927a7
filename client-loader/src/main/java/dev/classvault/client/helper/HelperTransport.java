package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.BulkStream;
import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.transport.AttemptFailure;
import dev.classvault.client.transport.Deadline;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests through a {@link NetworkHelper}. It starts one when needed, and again whenever
 * that has ended: for being idle, or by a Ctrl-C. This object's monitor guards the current helper.
 */
@SuppressWarnings("EnumOrdinal") // Both ends of the pipe run the same jar.
public final class HelperTransport implements Transport {
  /** Beyond a request's own time-outs, for a helper that has been stopped or is starved. */
  private static final int SILENT_MILLIS = 60_000;

  private static final int IDLE_MILLIS = 5_000;

  /** Its stdout is the pipe, so the JVM itself must print nothing there. */
  private static final String OPTIONS =
      "-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:-UsePerfData -Xmn8m -Xmx96m"
          + " -XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=300000";

  private final File launcherJar;
  private final RunningJvm jvm;
  private @Nullable Helper helper;
  private final AtomicInteger lastId = new AtomicInteger();

  public HelperTransport(File launcherJar, RunningJvm jvm) {
    this.launcherJar = launcherJar;
    this.jvm = jvm;
  }

  @Override
  public Response send(Request request, Deadline deadline) throws IOException {
    Body body = submit(request, deadline);
    return new Response(Status.values()[(int) body.nextFrame().number()], body);
  }

  @Override
  public synchronized void prepare() {
    try {
      Helper unused = running();
    } catch (IOException e) {
      // The request tries again, and reports the cause.
    }
  }

  private Helper running() throws IOException {
    if (helper == null || helper.ended.getCount() == 0) {
      List<String> arguments = new ArrayList<>(ChildJvm.COMPILER_HINTS);
      Collections.addAll(arguments, OPTIONS.split(" ", 0));
      if (jvm.hasMappedArchive()) {
        arguments.addAll(jvm.cdsLayout());
        // A warm launch downloads little, so the optimising compiler would only take a core from
        // it.
        Collections.addAll(
            arguments, "-XX:TieredStopAtLevel=1", RunningJvm.ARCHIVE_OPTION + jvm.archive());
      }
      Collections.addAll(arguments, "-cp", launcherJar.getPath(), NetworkHelper.class.getName());
      Helper started = new Helper(ChildJvm.start(ChildJvm.helper(arguments)));
      helper = started;
      Threads.start("helper", started::dispatch);
      Threads.start(
          "helper-idle",
          () -> {
            for (int seen = -1; !Threads.await(started.ended, IDLE_MILLIS); seen = lastId.get()) {
              if (seen == lastId.get()) {
                closeIdleConnections();
              }
            }
          });
      Pipe.writeProperties(started.out, jvm, Map.of());
    }
    return helper;
  }

  private synchronized Body submit(Request request, Deadline deadline) throws IOException {
    Body body = new Body(running(), new Pipe.Call(lastId.incrementAndGet(), request, deadline));
    body.helper.pending.put(body.call.id(), body.frames);
    try {
      body.call.write(body.helper.out);
      body.helper.out.flush();
    } catch (IOException e) {
      body.helper.stop();
    }
    return body;
  }

  @Override
  public synchronized void closeIdleConnections() {
    if (helper != null && helper.pending.isEmpty()) {
      helper.stop();
    }
  }

  @Override
  public synchronized void close() {
    if (helper != null) {
      helper.stop();
    }
  }

  /** One helper process, and the frames that it has sent for each open request. */
  private static final class Helper {
    final Process process;
    final DataOutputStream out;
    final Map<Integer, BlockingQueue<Pipe.Frame>> pending = new ConcurrentHashMap<>();
    final CountDownLatch ended = new CountDownLatch(1);

    Helper(Process process) {
      this.process = process;
      this.out = new DataOutputStream(process.getOutputStream());
    }

    void dispatch() {
      try (DataInputStream in = new DataInputStream(process.getInputStream())) {
        process.getErrorStream().close();
        while (true) {
          Pipe.Frame frame = Pipe.Frame.read(in);
          BlockingQueue<Pipe.Frame> frames = pending.get(frame.id());
          if (frames != null) {
            frames.add(frame);
          }
        }
      } catch (IOException | RuntimeException e) {
        stop();
      }
    }

    /** Ends it, by closing its input, and fails its requests. */
    void stop() {
      ended.countDown();
      try {
        out.close();
      } catch (IOException e) {
        // It has ended already.
      }
      for (BlockingQueue<Pipe.Frame> frames : pending.values()) {
        byte[] cause =
            "the launcher's helper JVM ended, perhaps by a limit on processes or memory"
                .getBytes(UTF_8);
        frames.add(new Pipe.Frame(0, Pipe.Type.ATTEMPT_FAILED, Long.MAX_VALUE, 0, cause));
      }
    }
  }

  /** The response to one request. */
  private static final class Body extends BulkStream {
    final BlockingQueue<Pipe.Frame> frames = new LinkedBlockingQueue<>();
    final Helper helper;
    final Pipe.Call call;
    private InputStream chunk = InputStream.nullInputStream();
    private boolean ended;

    Body(Helper helper, Pipe.Call call) {
      this.helper = helper;
      this.call = call;
    }

    Pipe.Frame nextFrame() throws IOException {
      Pipe.Frame frame;
      while ((frame = Threads.uninterruptibly(SILENT_MILLIS, frames::poll)) == null) {
        call.deadline().setLeftMillis(0);
        helper.stop();
      }
      call.deadline().setLeftMillis(Math.min(call.deadline().leftMillis(), frame.leftMillis()));
      if (frame.type().compareTo(Pipe.Type.END) <= 0) {
        return frame;
      }
      close();
      String[] lines = new String(frame.payload(), UTF_8).split("\n", 2);
      if (frame.type() == Pipe.Type.ATTEMPT_FAILED) {
        throw new AttemptFailure(lines[0], Duration.ofMillis(frame.number()));
      }
      throw frame.type() == Pipe.Type.BAD_DATA
          ? Failure.badData(lines[0], lines[1])
          : Failure.setUp(lines[0], lines[1]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      while (!ended && length > 0 && chunk.available() == 0) {
        Pipe.Frame frame = nextFrame();
        ended = frame.type() == Pipe.Type.END;
        chunk = new ByteArrayInputStream(frame.payload());
      }
      return length == 0 ? 0 : chunk.read(buffer, offset, length);
    }

    @Override
    public void close() {
      helper.pending.remove(call.id());
    }
  }
}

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
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests through a {@link NetworkHelper}. It starts one at the first request, and another
 * whenever that has ended, as after a Ctrl-C. This object's monitor guards the current helper.
 */
public final class HelperTransport implements Transport {
  /** Beyond a request's own time-outs, for a helper that has been stopped or is starved. */
  private static final int SILENT_HELPER_MILLIS = 60_000;

  private final File launcherJar;
  private final RunningJvm jvm;
  private @Nullable Helper helper;
  private int lastId;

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
    if (helper == null || helper.hasEnded) {
      helper = new Helper(ChildJvm.start(ChildJvm.helper(arguments())));
      Threads.start("helper", helper);
      Pipe.writeProperties(helper.out, jvm, Map.of());
    }
    return helper;
  }

  private synchronized Body submit(Request request, Deadline deadline) throws IOException {
    Helper helper = running();
    Pipe.Call call = new Pipe.Call(++lastId, request, deadline);
    Body body = new Body(helper, call);
    helper.pending.put(call.id(), body);
    try {
      call.write(helper.out);
      helper.out.flush();
      return body;
    } catch (IOException e) {
      throw helper.stop();
    }
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>(ChildJvm.COMPILER_HINTS);
    // Its stdout is the pipe, so the JVM itself must print nothing there.
    Collections.addAll(
        arguments,
        "-Xlog:disable",
        "-XX:+DisplayVMOutputToStderr",
        "-XX:Tier4InvocationThreshold=100000",
        "-XX:Tier4CompileThreshold=300000",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xmn8m",
        "-Xmx96m",
        "-XX:+DisableAttachMechanism");
    if (jvm.hasMappedArchive()) {
      // A warm launch downloads little, so the optimising compiler would only take a core from it.
      arguments.add("-XX:TieredStopAtLevel=1");
      arguments.addAll(jvm.cdsLayout());
      arguments.add(RunningJvm.ARCHIVE_OPTION + jvm.archive());
    }
    Collections.addAll(arguments, "-cp", launcherJar.getPath(), NetworkHelper.class.getName());

    return arguments;
  }

  @Override
  public synchronized void closeIdleConnections() {
    if (helper != null && helper.pending.isEmpty()) {
      close();
    }
  }

  @Override
  public synchronized void close() {
    if (helper != null) {
      helper.stop();
    }
  }

  /** One helper process, and the thread that hands its frames to the waiting requests. */
  private static final class Helper implements Runnable {
    final Process process;
    final DataOutputStream out;
    final Map<Integer, Body> pending = new ConcurrentHashMap<>();
    volatile boolean hasEnded;

    Helper(Process process) {
      this.process = process;
      this.out = new DataOutputStream(process.getOutputStream());
    }

    @Override
    public void run() {
      try (DataInputStream in = new DataInputStream(process.getInputStream())) {
        process.getErrorStream().close();
        while (true) {
          Pipe.Frame frame = Pipe.Frame.read(in);
          Body body = pending.get(frame.id());
          if (body != null) {
            body.frames.add(frame);
          }
        }
      } catch (IOException | RuntimeException e) {
        stop();
      }
    }

    /** Ends it, by closing its input, and fails its requests. */
    AttemptFailure stop() {
      hasEnded = true;
      try {
        out.close();
      } catch (IOException e) {
        // It has ended already.
      }
      String message = "the launcher's helper process ended";
      for (Body body : pending.values()) {
        body.frames.add(
            new Pipe.Frame(
                0, Pipe.Type.ATTEMPT_FAILED, Long.MAX_VALUE, 0, message.getBytes(UTF_8)));
      }
      return new AttemptFailure(message, Duration.ZERO);
    }
  }

  /** The response to one request. */
  private static final class Body extends BulkStream {
    final BlockingQueue<Pipe.Frame> frames = new LinkedBlockingQueue<>();
    private final Helper helper;
    private final Pipe.Call call;
    private InputStream chunk = InputStream.nullInputStream();
    private boolean ended;

    Body(Helper helper, Pipe.Call call) {
      this.helper = helper;
      this.call = call;
    }

    Pipe.Frame nextFrame() throws IOException {
      Deadline deadline = call.deadline();
      Pipe.Frame frame = poll();
      if (frame == null) {
        deadline.setLeftMillis(0);
        throw helper.stop();
      }
      deadline.setLeftMillis(Math.min(deadline.leftMillis(), frame.leftMillis()));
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

    private Pipe.@Nullable Frame poll() {
      while (true) {
        try {
          return frames.poll(SILENT_HELPER_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          // An application that interrupts every thread must not break a class.
        }
      }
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

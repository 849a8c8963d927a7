package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.transport.Deadline;
import dev.classvault.client.transport.Transport;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The messages between a launcher and a process that works for it. */
@SuppressWarnings("EnumOrdinal") // Both ends of the pipe run the same jar.
final class Pipe {
  /**
   * A response is a {@code HEAD}, any number of {@code DATA} and an {@code END}, or stops at an
   * error.
   */
  enum Type {
    HEAD,
    DATA,
    END,
    ATTEMPT_FAILED,
    BAD_DATA,
    BAD_SET_UP
  }

  /**
   * A part of the response to request number {@code id}.
   *
   * @param leftMillis what is left of the request's deadline
   * @param number a head's status, or a failed attempt's least pause in milliseconds
   */
  record Frame(int id, Type type, long leftMillis, long number, byte[] payload) {
    void write(DataOutputStream out) throws IOException {
      out.writeInt(id);
      out.writeByte(type.ordinal());
      out.writeLong(leftMillis);
      out.writeLong(number);
      writeBytes(out, payload);
    }

    static Frame read(DataInputStream in) throws IOException {
      return new Frame(
          in.readInt(), Type.values()[in.readByte()], in.readLong(), in.readLong(), readBytes(in));
    }
  }

  /** A request on its way to the helper. */
  record Call(int id, Transport.Request request, Deadline deadline) {
    void write(DataOutputStream out) throws IOException {
      out.writeInt(id);
      out.writeUTF(request.server());
      writeBytes(out, request.authority());
      out.writeUTF(request.authorization());
      out.writeUTF(request.path());
      writeBytes(out, request.body());
      out.writeInt(request.timeoutMillis());
      out.writeLong(deadline.leftMillis());
      out.writeBoolean(deadline.isStrict());
    }

    static Call read(DataInputStream in) throws IOException {
      return new Call(
          in.readInt(),
          new Transport.Request(
              in.readUTF(), readBytes(in), in.readUTF(), in.readUTF(), readBytes(in), in.readInt()),
          new Deadline(in.readLong(), in.readBoolean()));
    }
  }

  private Pipe() {}

  /**
   * The first message: the network properties of the launcher's JVM, and these further ones. They
   * may hold a proxy's password or the license, so they are on no command line.
   */
  static void writeProperties(DataOutputStream out, RunningJvm jvm, Map<String, String> further)
      throws IOException {
    Map<String, String> all = new HashMap<>(jvm.properties());
    all.keySet().removeIf(name -> !NetworkHelper.governsConnections(name));
    all.putAll(further);
    out.writeInt(all.size());
    for (Map.Entry<String, String> property : all.entrySet()) {
      out.writeUTF(property.getKey());
      writeBytes(out, property.getValue().getBytes(UTF_8));
    }
  }

  static void readIntoSystemProperties(DataInputStream in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      System.setProperty(in.readUTF(), new String(readBytes(in), UTF_8));
    }
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}

package dev.classvault.tool.keys;

import dev.classvault.proto.crypto.Box;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import dev.classvault.tool.work.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One file of keys/: the {@code KeyFile} message, then the SHA-256 of all before it. */
final class KeyFile {
  private static final int SECRET = 1;
  private static final int SALT = 2;
  private static final int NUMBER = 3;

  private final Fields fields;

  private KeyFile(Fields fields) {
    this.fields = fields;
  }

  static KeyFile read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(4096);
    }
    Kind.KEY_FILE.refuseNewerFormat(bytes);
    byte[] object = Arrays.copyOf(bytes, Math.max(0, bytes.length - Hash.LENGTH));
    if (!Arrays.equals(bytes, summed(object))) {
      throw damaged(file);
    }
    return new KeyFile(new Fields(Kind.KEY_FILE.unwrap(object)));
  }

  static Failure damaged(Path file) {
    return Failure.badData("the key file " + file + " is damaged.", "Restore it from a backup.");
  }

  static void write(Path file, Secret secret, @Nullable Passphrase passphrase) throws IOException {
    if (passphrase == null) {
      write(file, new Message().bytes(SECRET, secret.reveal()));
    } else {
      byte[] salt = passphrase.salt();
      byte[] box = Box.close(Kind.KEY_FILE, passphrase.key(salt), secret.reveal());
      write(file, new Message().bytes(SECRET, box).bytes(SALT, salt));
    }
  }

  static void write(Path file, long number) throws IOException {
    write(file, new Message().number(NUMBER, number));
  }

  private static void write(Path file, Message message) throws IOException {
    Disk.write(file, summed(Kind.KEY_FILE.wrap(message.encode())), Disk.Access.OWNER);
  }

  private static byte[] summed(byte[] object) {
    return ByteBuffer.allocate(object.length + Hash.LENGTH)
        .put(object)
        .put(Hash.of(object).bytes())
        .array();
  }

  long number() {
    return fields.number(NUMBER);
  }

  boolean isSealed() {
    return fields.has(SALT);
  }

  /** Null if it is sealed under another passphrase. */
  @Nullable Secret secret(Passphrase passphrase) {
    byte[] bytes = fields.bytes(SECRET);
    if (isSealed()) {
      bytes = Box.open(Kind.KEY_FILE, passphrase.key(fields.bytes(SALT)), bytes);
    }
    return bytes == null ? null : new Secret(bytes);
  }
}

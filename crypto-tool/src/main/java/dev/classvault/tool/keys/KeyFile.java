package dev.classvault.tool.keys;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import dev.classvault.tool.work.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One file of keys/: the {@code KeyFile} message, then the SHA-256 of all before it. */
final class KeyFile {
  private static final int SECRET = 1;
  private static final int SALT = 2;
  private static final int NUMBER = 3;
  private static final int TERMS = 4;
  private static final int LOWEST_EPOCHS = 5;
  private static final int LONGEST = 1 << 20;

  private final Fields fields;

  private KeyFile(Fields fields) {
    this.fields = fields;
  }

  static KeyFile read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LONGEST);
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

  static KeyFile of(Secret secret, @Nullable Passphrase passphrase) {
    Message message = new Message();
    if (passphrase == null) {
      message.bytes(SECRET, secret.reveal());
    } else {
      byte[] salt = passphrase.salt();
      message
          .bytes(
              SECRET, EncryptedFile.encrypt(Kind.KEY_FILE, passphrase.key(salt), secret.reveal()))
          .bytes(SALT, salt);
    }
    return new KeyFile(new Fields(message.encode()));
  }

  /** The same secret, which needs no passphrase for this. */
  KeyFile withLowestEpochs(Map<String, Integer> epochs) {
    Message message = secretPart();
    epochs.forEach(
        (app, epoch) ->
            message.present(LOWEST_EPOCHS, new Message().text(1, app).number(2, epoch).encode()));
    return new KeyFile(new Fields(message.encode()));
  }

  /** For a file that holds a secret. */
  void write(Path file) throws IOException {
    Message message = secretPart();
    fields.all(LOWEST_EPOCHS).forEach(epoch -> message.present(LOWEST_EPOCHS, epoch));
    write(file, message);
  }

  private Message secretPart() {
    return new Message().bytes(SECRET, fields.bytes(SECRET)).bytes(SALT, fields.bytes(SALT));
  }

  static void write(Path file, RenewableTerms terms) throws IOException {
    long[] values = {terms.expires(), terms.offline(), terms.recheck()};
    write(file, new Message().number(NUMBER, terms.sequence()).column(TERMS, values));
  }

  static void write(Path file, long number) throws IOException {
    write(file, new Message().number(NUMBER, number));
  }

  private static void write(Path file, Message message) throws IOException {
    AtomicFiles.write(file, summed(Kind.KEY_FILE.wrap(message.encode())), AtomicFiles.Access.OWNER);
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

  RenewableTerms amendment() {
    long[] values = fields.column(TERMS);
    return new RenewableTerms(number(), values[0], values[1], values[2]);
  }

  Map<String, Integer> lowestEpochs() {
    Map<String, Integer> epochs = new TreeMap<>();
    for (byte[] message : fields.all(LOWEST_EPOCHS)) {
      Fields epoch = new Fields(message);
      epochs.put(epoch.text(1), epoch.integer(2));
    }
    return epochs;
  }

  boolean isSealed() {
    return fields.has(SALT);
  }

  /** Null if it is sealed under another passphrase. */
  @Nullable Secret secret(Passphrase passphrase) {
    byte[] bytes = fields.bytes(SECRET);
    if (isSealed()) {
      bytes = EncryptedFile.decrypt(Kind.KEY_FILE, passphrase.key(fields.bytes(SALT)), bytes);
    }
    return bytes == null ? null : new Secret(bytes);
  }
}

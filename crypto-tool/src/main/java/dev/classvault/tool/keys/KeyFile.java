package dev.classvault.tool.keys;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.schema.KeyFileMessage;
import dev.classvault.proto.schema.LowestEpochMessage;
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
  private static final int LONGEST = 1 << 20;

  /** Never changed: each {@code with} method changes a copy, which keeps all other fields. */
  private final KeyFileMessage message;

  private KeyFile(KeyFileMessage message) {
    this.message = message;
  }

  static KeyFile read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LONGEST);
    }
    Kind.KEY_FILE.refuseNewerFormat(bytes);
    byte[] object = Arrays.copyOf(bytes, Math.max(0, bytes.length - Hash.LENGTH));
    if (!Arrays.equals(bytes, withChecksum(object))) {
      throw damaged(file);
    }
    return new KeyFile(Message.parse(new KeyFileMessage(), Kind.KEY_FILE.unwrap(object)));
  }

  static Failure damaged(Path file) {
    return Failure.badData("the key file " + file + " is damaged.", "Restore it from a backup.");
  }

  static KeyFile of(Secret secret, @Nullable Passphrase passphrase) {
    KeyFileMessage message = new KeyFileMessage();
    if (passphrase == null) {
      message.secret = secret.reveal();
    } else {
      message.salt = passphrase.salt();
      Secret key = passphrase.key(message.salt);
      message.secret =
          EncryptedFile.encrypt(Kind.KEY_FILE, Kind.FIRST_FORMAT, key, secret.reveal());
    }
    return new KeyFile(message);
  }

  /** A copy with the other file's secret, encrypted or not as it is there. */
  KeyFile withSecretOf(KeyFile other) {
    KeyFileMessage copy = copy();
    copy.secret = other.message.secret;
    copy.salt = other.message.salt;
    return new KeyFile(copy);
  }

  /** A copy in which the app's lowest epoch is at least this one. */
  KeyFile withLowestEpoch(String app, int epoch) {
    KeyFileMessage copy = copy();
    Map<String, LowestEpochMessage> byApp = new TreeMap<>();
    copy.lowestEpochs.forEach(lowest -> byApp.put(lowest.app, lowest));
    LowestEpochMessage lowest = byApp.computeIfAbsent(app, absent -> new LowestEpochMessage());
    lowest.app = app;
    lowest.epoch = Math.max(lowest.epoch, epoch);
    copy.lowestEpochs.clear();
    copy.lowestEpochs.addAll(byApp.values());
    return new KeyFile(copy);
  }

  private KeyFileMessage copy() {
    return Message.parse(new KeyFileMessage(), message.encode());
  }

  void write(Path file) throws IOException {
    AtomicFiles.write(
        file, withChecksum(Kind.KEY_FILE.wrap(message.encode())), AtomicFiles.Access.OWNER);
  }

  /** Stores a license's terms, and keeps the file's other fields. */
  static void write(Path file, RenewableTerms terms) throws IOException {
    KeyFileMessage message = readOrEmpty(file);
    message.number = terms.sequence();
    message.terms = new long[] {terms.expires(), terms.offline(), terms.recheck()};
    new KeyFile(message).write(file);
  }

  /** Stores a counter or a time, and keeps the file's other fields. */
  static void write(Path file, long number) throws IOException {
    KeyFileMessage message = readOrEmpty(file);
    message.number = number;
    new KeyFile(message).write(file);
  }

  private static KeyFileMessage readOrEmpty(Path file) throws IOException {
    return Files.exists(file) ? read(file).message : new KeyFileMessage();
  }

  private static byte[] withChecksum(byte[] object) {
    return ByteBuffer.allocate(object.length + Hash.LENGTH)
        .put(object)
        .put(Hash.of(object).bytes())
        .array();
  }

  long number() {
    return message.number;
  }

  RenewableTerms amendment() {
    return new RenewableTerms(message.number, message.terms[0], message.terms[1], message.terms[2]);
  }

  Map<String, Integer> lowestEpochs() {
    Map<String, Integer> epochs = new TreeMap<>();
    message.lowestEpochs.forEach(lowest -> epochs.put(lowest.app, lowest.epoch));
    return epochs;
  }

  boolean isSealed() {
    return message.salt != null;
  }

  /** Returns null if the secret is encrypted under another passphrase. */
  @Nullable Secret secret(Passphrase passphrase) {
    byte[] bytes =
        message.salt == null
            ? message.secret
            : EncryptedFile.decrypt(Kind.KEY_FILE, passphrase.key(message.salt), message.secret);
    return bytes == null ? null : new Secret(bytes);
  }
}

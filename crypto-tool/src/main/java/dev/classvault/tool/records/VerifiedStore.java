package dev.classvault.tool.records;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.work.JobListener;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An untrusted store, with the keys that verify what is read from it. It reads the key list once,
 * so create one for each job.
 */
public final class VerifiedStore {
  /** A call of one of this class's methods that read a record. */
  public interface Reader<T> {
    @Nullable StoredRecord<T> read() throws IOException;
  }

  private final Store unverified;
  private final String location;
  private final Keyring keyring;
  private final RollbackGuard rollbackGuard;
  private final Clock clock;
  private final JobListener listener;
  private final StoredRecord<KeyList> keyList;

  public VerifiedStore(
      Store unverified, String location, Keyring keyring, Clock clock, JobListener listener)
      throws IOException {
    this.unverified = unverified;
    this.location = location;
    this.keyring = keyring;
    this.rollbackGuard = new RollbackGuard(keyring.folder(), listener);
    this.clock = clock;
    this.listener = listener;
    this.keyList = readKeyList();
  }

  private StoredRecord<KeyList> readKeyList() throws IOException {
    KeyList known = keyring.keyList();
    byte[] signed = unverified.get(StoreLayout.KEY_LIST);
    if (signed == null) {
      throw Failure.setUp(
          "there is no store at " + location + ": it has no key list.",
          "Mount or restore it, name the right one with --store, or start a new one with `classvault init`.");
    }
    KeyList list;
    try {
      list = KeyList.verify(signed, known.rootKey());
    } catch (Failure e) {
      Kind.KEY_LIST.refuseNewerFormat(signed);
      throw Failure.badData(
          "the key list (keylist) in " + location + " is damaged, or is another publisher's.",
          "Use the keys that made this store; if these did, copy keys/keylist over it.");
    }
    if (list.sequence() < known.sequence()) {
      throw Failure.badData(
          "the key list in " + location + " is older than one that these keys have seen.",
          "Restore a copy of the store from after the last `classvault keys replace`.");
    }
    if (list.sequence() > known.sequence() && Files.isWritable(keyring.folder())) {
      keyring.saveKeyList(signed);
    }
    return new StoredRecord<>(list, signed);
  }

  /** The same store, with its key list read again. */
  public VerifiedStore reread() throws IOException {
    return new VerifiedStore(unverified, location, keyring, clock, listener);
  }

  public Store unverified() {
    return unverified;
  }

  public Keyring keyring() {
    return keyring;
  }

  public RollbackGuard rollbackGuard() {
    return rollbackGuard;
  }

  public Clock clock() {
    return clock;
  }

  public JobListener listener() {
    return listener;
  }

  public StoredRecord<KeyList> keyList() {
    return keyList;
  }

  /**
   * The release key or the license key. Fails if the store's key list has retired it, or is being
   * replaced.
   */
  public SigningKey signer(KeyRole role) throws IOException {
    SigningKey key = new SigningKey(keyring.secret(role));
    KeyList list = isKeyListCurrent() ? keyList.value() : readKeyList().value();
    List<VerifyingKey> allowed = role == KeyRole.RELEASE ? list.releaseKeys() : list.licenseKeys();
    if (!allowed.equals(List.of(key.verifyingKey()))) {
      throw Failure.setUp(
          keyring.file(role) + " is retired, or is being replaced.",
          "Finish `classvault keys replace` where it was started, and use the keys from there.");
    }
    return key;
  }

  private boolean isKeyListCurrent() throws IOException {
    return Arrays.equals(unverified.get(StoreLayout.KEY_LIST), keyList.bytes());
  }

  public @Nullable StoredRecord<LicenseRecord> license(String id) throws IOException {
    return read(StoreLayout.license(id), bytes -> keyList.value().license(bytes, id));
  }

  public @Nullable StoredRecord<Pointer> pointer(String app, String channel) throws IOException {
    return read(
        StoreLayout.pointer(app, channel), bytes -> keyList.value().pointer(bytes, app, channel));
  }

  public @Nullable StoredRecord<ReleaseRecord> release(String app, String id) throws IOException {
    return read(StoreLayout.release(app, id), bytes -> keyList.value().release(bytes, app, id));
  }

  public @Nullable StoredRecord<EpochRecord> epoch(String app) throws IOException {
    return read(StoreLayout.epoch(app), bytes -> keyList.value().epoch(bytes, app));
  }

  private <T> @Nullable StoredRecord<T> read(String name, Function<byte[], T> verifier)
      throws IOException {
    byte[] bytes = unverified.get(name);
    try {
      return bytes == null ? null : new StoredRecord<>(verifier.apply(bytes), bytes);
    } catch (Failure.SetUp unsupported) {
      // The record is authentic, so it must not be skipped as a damaged one is.
      throw Failure.setUp(
          name + ": " + unsupported.problem(),
          "Use the newer classvault that wrote it; if there is none, a signing key was stolen: delete the record, and run `classvault keys replace`.");
    } catch (Failure e) {
      if (!isKeyListCurrent()) {
        throw Failure.setUp(
            name + ": the signing keys were replaced while this command ran.",
            "Run it again when `classvault keys replace` has ended, with the keys from there.");
      }
      throw damaged(name, e.problem());
    }
  }

  /** Returns null if the record is missing, or, with a warning, if it fails verification. */
  public <T> @Nullable StoredRecord<T> readOrWarn(Reader<T> reader) throws IOException {
    try {
      return reader.read();
    } catch (Failure.BadData e) {
      listener.notice("skipped " + e.problem());
      return null;
    }
  }

  /** Reads a content-addressed object, and verifies its hash. */
  public byte[] object(String app, Hash hash) throws IOException {
    String name = StoreLayout.object(app, hash);
    byte[] bytes = unverified.get(name);
    if (bytes == null) {
      throw missing(name);
    }
    if (!Hash.of(bytes).equals(hash)) {
      throw damaged(name, "it was altered, and does not match its hash.");
    }
    return bytes;
  }

  public static Failure unknownApp(String app) {
    return Failure.usage(
        "the store has no release of an app called " + app + ".",
        "Check the name, or publish one with `classvault pack`.");
  }

  public static Failure missing(String name) {
    return Failure.badData(
        name + ": it is missing from the store.", "Restore it from a backup, or publish it again.");
  }

  public static Failure damaged(String name, String problem) {
    return Failure.badData(
        name + ": " + problem, "Restore it from a backup, or delete it and publish it again.");
  }

  /**
   * Compare-and-swap: writes a record, or returns false if it has changed since {@code before} was
   * read.
   */
  public boolean swap(String name, @Nullable StoredRecord<?> before, byte[] after)
      throws IOException {
    return before == null
        ? unverified.putIfAbsent(name, after)
        : unverified.compareAndSwap(name, before.bytes(), after);
  }

  /** The apps in the store, and those recorded in keys/. */
  public List<String> apps() throws IOException {
    return union(names(StoreLayout.APPS), rollbackGuard.apps());
  }

  /** The app's channels in the store, and those recorded in keys/. */
  public List<String> channels(String app) throws IOException {
    return union(names(StoreLayout.channels(app)), rollbackGuard.channels(app));
  }

  private static List<String> union(List<String> stored, List<String> remembered) {
    return Stream.concat(stored.stream(), remembered.stream())
        .filter(Names::isValid)
        .distinct()
        .sorted()
        .toList();
  }

  /** The sorted names directly below a prefix. */
  public List<String> names(String prefix) throws IOException {
    return unverified.list(prefix).stream()
        .map(item -> item.name().substring(prefix.length()).split("/", 2)[0])
        .distinct()
        .sorted()
        .toList();
  }
}

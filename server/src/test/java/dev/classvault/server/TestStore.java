package dev.classvault.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * A directory store whose signed records are built without the publisher. Its blocks are random
 * bytes.
 */
final class TestStore {
  /** A release whose class {@code p.C<i>} lies in block i. */
  record Release(String app, ReleaseRecord record, List<Hash> blocks, Hash index) {
    String id() {
      return record.id();
    }

    String classPath(int i) {
      return Protocol.classByName(app, id(), "p.C" + i, blocks.get(i));
    }

    String blockPath(Hash hash) {
      return Protocol.block(app, id(), hash);
    }

    String bulkPath() {
      return Protocol.blocks(app, id());
    }
  }

  record License(Token token, LicenseTerms terms) {
    String name() {
      return StoreLayout.license(terms.id());
    }
  }

  static final String APP = "shop";
  static final String CHANNEL = "stable";

  final Path folder;
  final Store store;
  private final SigningKey root = new SigningKey(Secret.random());
  private SigningKey key = root;
  private final Secret salt = Secret.random();
  private final Random random = new Random(1);
  private final Map<String, Pointer> pointers = new HashMap<>();

  TestStore(Path folder) throws IOException {
    this.folder = folder;
    this.store = Stores.create(folder.toString());
    List<VerifyingKey> keys = List.of(key.verifyingKey());
    put(StoreLayout.KEY_LIST, new KeyList(key.verifyingKey(), 1, keys, keys).sign(key));
  }

  void put(String name, byte[] data) throws IOException {
    if (!store.putIfAbsent(name, data)) {
      store.compareAndSwap(name, store.get(name), data);
    }
  }

  /** Flips a bit, and returns what the object held before. */
  byte[] damage(String name) throws IOException {
    byte[] sound = store.get(name);
    byte[] damaged = sound.clone();
    damaged[damaged.length / 2] ^= 1;
    put(name, damaged);
    return sound;
  }

  byte[] object(Hash hash) throws IOException {
    return store.get(StoreLayout.object(APP, hash));
  }

  private Hash add(String app, byte[] object) throws IOException {
    put(StoreLayout.object(app, Hash.of(object)), object);
    return Hash.of(object);
  }

  private byte[] randomBytes(int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    return bytes;
  }

  Release publish() throws IOException {
    return publish(APP, CHANNEL, 3, 1000);
  }

  /** The last block also holds a variant of {@code p.C0}, and a class with an unusual name. */
  Release publish(String app, String channel, int count, int size) throws IOException {
    ToLongFunction<byte[]> hasher = NameTable.hasher(salt);
    List<Hash> blocks = new ArrayList<>();
    List<NameTable.Row> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      blocks.add(add(app, randomBytes(size)));
      rows.add(new NameTable.Row(hasher.applyAsLong(("p.C" + i).getBytes(UTF_8)), i));
    }
    for (String name : List.of("p.C0", "p.Größe$a+b c")) {
      rows.add(new NameTable.Row(hasher.applyAsLong(name.getBytes(UTF_8)), count - 1));
    }
    Hash index = add(app, randomBytes(100));
    Hash table = add(app, NameTable.encode(blocks, rows));
    Hash catalog = add(app, new Catalog(salt, List.of(table), List.of(index), List.of()).encode());
    ReleaseManifest manifest =
        new ReleaseManifest(
            "p.C0",
            17,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            false,
            false,
            "",
            null,
            null,
            false,
            new Program(List.of(), new TreeMap<>(), "", false),
            1);
    ReleaseRecord.Draft draft =
        ReleaseRecord.draft(app, "1", Instant.now(), 1, Secret.random(), manifest, catalog);
    add(app, draft.manifest().bytes());
    put(StoreLayout.release(app, draft.release().id()), draft.release().sign(key));
    point(app, channel, draft.release());
    return new Release(app, draft.release(), blocks, index);
  }

  private void point(String app, String channel, ReleaseRecord release) throws IOException {
    String name = StoreLayout.pointer(app, channel);
    Pointer before = pointers.get(name);
    Pointer pointer =
        before == null
            ? new Pointer(app, channel, 1, release.hash(), List.of())
            : new Pointer(
                app, channel, before.sequence() + 1, release.hash(), List.of(before.releaseId()));
    pointers.put(name, pointer);
    put(name, pointer.sign(key));
  }

  License issue() throws IOException {
    return issue(CHANNEL, LicenseTerms.NEVER);
  }

  License issue(String channel, long expires) throws IOException {
    Token token = Token.of(Secret.random());
    Pointer pointer = pointers.get(StoreLayout.pointer(APP, channel));
    ChannelPosition minimum = new ChannelPosition(1, pointer == null ? 0 : pointer.sequence());
    byte[] none = {};
    LicenseTerms terms =
        new LicenseTerms(
            APP,
            channel,
            "Example",
            1,
            expires,
            0,
            0,
            token.hash(),
            none,
            List.of(),
            none,
            minimum);
    License license = new License(token, terms);
    put(license.name(), new LicenseRecord(terms, new Grant(1, none, none), 0).sign(key));
    return license;
  }

  /** Stores the license with this expiry and sequence, and a grant of so many epochs. */
  void amend(License license, long expires, long sequence, int epochs) throws IOException {
    LicenseTerms terms = license.terms().amended(expires, 0, 0, license.terms().minimum());
    Grant grant = new Grant(epochs, new byte[32], new byte[32 * epochs]);
    put(license.name(), new LicenseRecord(terms, grant, sequence).sign(key));
  }

  /** Deletes a release in the order that a prune does: the record, then the objects. */
  void prune(Release release) throws IOException {
    store.delete(StoreLayout.release(APP, release.id()));
    store.delete(StoreLayout.object(APP, release.record().catalog()));
    for (Hash block : release.blocks()) {
      store.delete(StoreLayout.object(APP, block));
    }
  }

  /** Simulates all of {@code keys replace}, for one release and one license. */
  void replaceKeys(Release release, License license) throws IOException {
    signAgainWithANewKey(release);
    amend(license, license.terms().expires(), 0, 1);
    List<VerifyingKey> keys = List.of(key.verifyingKey());
    put(StoreLayout.KEY_LIST, new KeyList(root.verifyingKey(), 3, keys, keys).sign(root));
  }

  /** Stores a validly signed record in a format that this version does not know. */
  void putFromALaterVersion(String name, Kind kind) throws IOException {
    put(name, key.sign(kind, 99, Signed.unverifiedPayload(kind, store.get(name))));
  }

  void revoke(License license) throws IOException {
    put(license.name(), new LicenseRecord(license.terms(), null, 0).sign(key));
  }

  /** The first half of `keys replace`: both keys are listed, and the new one signs the records. */
  void signAgainWithANewKey(Release release) throws IOException {
    key = new SigningKey(Secret.random());
    List<VerifyingKey> keys = List.of(root.verifyingKey(), key.verifyingKey());
    put(StoreLayout.KEY_LIST, new KeyList(root.verifyingKey(), 2, keys, keys).sign(root));
    put(StoreLayout.release(APP, release.id()), release.record().sign(key));
    String pointer = StoreLayout.pointer(APP, CHANNEL);
    put(pointer, pointers.get(pointer).sign(key));
  }
}

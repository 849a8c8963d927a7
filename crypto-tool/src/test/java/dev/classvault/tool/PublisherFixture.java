package dev.classvault.tool;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.rekey.KeyReplacement;
import dev.classvault.tool.release.PublishResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A publisher with one small app, a clock that tests set, and a store whose writes they can
 * intercept.
 */
final class PublisherFixture {
  static final String APP = "shop";
  static final String STABLE = "stable";

  /** The application that is packed. */
  public static final class App {
    private App() {}

    public static void main(String[] args) {}
  }

  final Path folder;
  final HookedStore store;
  final List<String> notices = new CopyOnWriteArrayList<>();
  volatile Instant now = Instant.parse("2030-06-01T12:00:00Z");
  private final Set<String> packed = ConcurrentHashMap.newKeySet();
  private final AtomicInteger files = new AtomicInteger();

  PublisherFixture(Path folder) throws IOException {
    this.folder = folder;
    store = new HookedStore(Stores.create(folder.resolve("home/store").toString()));
    publisher().init(List.of("apps.example.com"), false);
  }

  PublisherSettings settings() {
    PublisherSettings usual = PublisherSettings.at(folder.resolve("home"));
    return new PublisherSettings(
        usual.home(),
        usual.store(),
        usual.passphrase(),
        Clock.fixed(now, ZoneOffset.UTC),
        notices::add);
  }

  Publisher publisher() {
    return new Publisher(settings(), store);
  }

  Path input(String text) throws IOException {
    Path input = folder.resolve("input" + files.incrementAndGet()).resolve("classes");
    String name = App.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(input.resolve(name).getParent());
    try (InputStream in = App.class.getResourceAsStream("/" + name)) {
      Files.copy(in, input.resolve(name));
    }
    Files.writeString(input.resolve("text.txt"), text);
    return input;
  }

  static PackRequest request(Path input) {
    return PackRequest.builder().mainClass(App.class.getName()).build(List.of(input));
  }

  /**
   * Packs a new release whose only resource has this text. The text is also the version, unless
   * that is taken.
   */
  ReleaseRecord pack(String version) throws IOException {
    return pack(version, STABLE);
  }

  ReleaseRecord pack(String version, String channel) throws IOException {
    ReleaseRecord release =
        pack(version, packed.contains(version) ? null : version, channel).release();
    packed.add(version);
    return release;
  }

  PublishResult pack(String text, String version, String channel) throws IOException {
    now = now.plusSeconds(1);
    return publisher().pack(request(input(text)), APP, channel, version);
  }

  /** A publisher on the same store, with copies of these files of keys/ as they are now. */
  Publisher copyOfKeys(String... names) throws IOException {
    Path home = folder.resolve("copy" + files.incrementAndGet());
    Path keys = Files.createDirectories(home.resolve("keys"));
    for (String name : names) {
      Files.copy(settings().keys().resolve(name), keys.resolve(name));
    }
    PublisherSettings own = settings();
    return new Publisher(
        new PublisherSettings(
            home,
            own.store(),
            own.passphrase(),
            Clock.offset(own.clock(), Duration.ofHours(1)),
            own.listener()),
        store);
  }

  Publisher buildMachine() throws IOException {
    return copyOfKeys("keylist", "authority.der", "master.key", "release.key");
  }

  LicenseRecord verifiedRecord(LicenseFile license) throws IOException {
    return KeyList.verify(store.get(StoreLayout.KEY_LIST), license.rootKey())
        .license(record(license), license.id());
  }

  static LicenseRequest terms() {
    return LicenseRequest.of(APP, "Example Ltd", "https://apps.example.com");
  }

  LicenseFile issue() throws IOException {
    return issue(terms());
  }

  LicenseFile issue(LicenseRequest request) throws IOException {
    Path file = folder.resolve(files.incrementAndGet() + ".license");
    publisher().issue(request, file);
    return LicenseFile.read(file);
  }

  /** The version that a client would verify, given the store as it is. */
  String launch(LicenseFile license) throws IOException {
    return launch(license, record(license));
  }

  /** The version that a client would verify if the server sent this record for the license. */
  String launch(LicenseFile license, byte[] record) throws IOException {
    String channel = license.verifiedTerms().channel();
    byte[] keys = store.get(StoreLayout.KEY_LIST);
    byte[] pointer = store.get(StoreLayout.pointer(APP, channel));
    String id = KeyList.verify(keys, license.rootKey()).pointer(pointer, APP, channel).releaseId();
    LaunchResponse launch =
        new LaunchResponse(
            keys, record, pointer, store.get(StoreLayout.release(APP, id)), new byte[0], 0);
    return TrustChain.verify(license, launch, new ChannelPosition(0, 0), null).release().version();
  }

  byte[] record(LicenseFile license) throws IOException {
    return store.get(StoreLayout.license(license.id()));
  }

  Map<String, byte[]> snapshot() throws IOException {
    Map<String, byte[]> objects = new TreeMap<>();
    objects.put(StoreLayout.KEY_LIST, store.get(StoreLayout.KEY_LIST));
    for (String prefix : List.of(StoreLayout.APPS, StoreLayout.LICENSES)) {
      for (Store.Item item : store.list(prefix)) {
        objects.put(item.name(), store.get(item.name()));
      }
    }
    return objects;
  }

  /** Rolls the store back to a snapshot, as a restored backup or a malicious host would. */
  void restore(Map<String, byte[]> snapshot) throws IOException {
    for (String name : snapshot().keySet()) {
      store.delete(name);
    }
    for (Map.Entry<String, byte[]> object : snapshot.entrySet()) {
      store.putIfAbsent(object.getKey(), object.getValue());
    }
  }

  void overwrite(String name, byte[] bytes) throws IOException {
    store.delete(name);
    store.putIfAbsent(name, bytes);
  }

  SigningKey key(KeyRole role) throws IOException {
    return new SigningKey(new Keyring(settings().keys(), new Passphrase(() -> "")).secret(role));
  }

  /** Confirms whatever the review lists. With null, the root key is the one in keys/. */
  KeyReplacement.Result replaceSigningKeys(Path rootKey) throws IOException {
    return publisher().replaceSigningKeys(rootKey, Set.of(), review -> true);
  }

  List<String> faults() throws IOException {
    return publisher().verify().faults();
  }

  static void assertFails(
      Class<? extends Failure> type, String problem, HookedStore.Action action) {
    assertThatThrownBy(action::run).isInstanceOf(type).hasMessageContaining(problem);
  }
}

package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.schema.EpochRecordMessage;
import dev.classvault.proto.schema.KeyFileMessage;
import dev.classvault.proto.schema.KeyListMessage;
import dev.classvault.proto.schema.LicenseRecordMessage;
import dev.classvault.proto.schema.PointerMessage;
import dev.classvault.proto.schema.ReleaseManifestMessage;
import dev.classvault.proto.schema.ReleaseRecordMessage;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.license.Renewal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The publisher's commands on a store and keys that a later version has written to. */
class LaterVersionTest extends PublisherTestBase {
  private static final String MARK = "a later field";

  /** Field 400, with the mark as its text. */
  private static final UnknownFields LATER =
      Message.parse(
              new PointerMessage(),
              HexFormat.of()
                  .parseHex("82190d" + HexFormat.of().formatHex(MARK.getBytes(ISO_8859_1))))
          .unknownFields;

  private static final String POINTER = StoreLayout.pointer(APP, STABLE);
  private static final String EPOCH = StoreLayout.epoch(APP);
  private static final Renewal RENEWAL = new Renewal(LocalDate.of(2040, 1, 1), null, null);

  private ReleaseRecord first;
  private LicenseFile license;
  private String record;

  @BeforeEach
  void publish() throws IOException {
    first = fixture.pack("1");
    license = fixture.issue();
    record = StoreLayout.license(license.id());
  }

  private static int marksIn(byte[] bytes) {
    return new String(bytes, ISO_8859_1).split(MARK, -1).length - 1;
  }

  private <M extends Message> void rewrite(
      String name, Kind kind, int format, KeyRole signer, M message, Consumer<M> change)
      throws IOException {
    change.accept(Message.parse(message, Signed.unverifiedPayload(kind, fixture.store.get(name))));
    fixture.overwrite(name, fixture.key(signer).sign(kind, format, message.encode()));
  }

  private void addField(String name, Kind kind, KeyRole signer, Message message)
      throws IOException {
    rewrite(name, kind, 1, signer, message, parsed -> parsed.unknownFields = LATER);
  }

  private void addFieldsToLicense() throws IOException {
    rewrite(
        record,
        Kind.LICENSE_RECORD,
        1,
        KeyRole.LICENSE,
        new LicenseRecordMessage(),
        message -> {
          message.unknownFields = LATER;
          message.terms.unknownFields = LATER;
          message.grant.unknownFields = LATER;
        });
  }

  /** Runs a command, which must rewrite the object and leave it with this many unknown fields. */
  private void assertRewrites(String name, int marks, HookedStore.Action command)
      throws IOException {
    byte[] before = fixture.store.get(name);
    command.run();
    assertThat(fixture.store.get(name)).isNotEqualTo(before);
    assertThat(marksIn(fixture.store.get(name))).isEqualTo(marks);
  }

  @Test
  void licenseRecordKeepsUnknownFieldsThroughEveryCommand() throws IOException {
    addFieldsToLicense();
    assertRewrites(record, 3, () -> fixture.publisher().renew(license.id(), RENEWAL));
    assertRewrites(record, 3, () -> fixture.publisher().rotate(APP));
    assertRewrites(
        record,
        3,
        () ->
            assertThat(fixture.replaceSigningKeys(null).reviewed().toString())
                .contains("WITH UNKNOWN FIELDS"));
    assertThat(fixture.launch(license)).isEqualTo("1");
    Renewal expiry = new Renewal(LocalDate.of(2020, 1, 1), null, null);
    assertRewrites(record, 3, () -> fixture.publisher().renew(license.id(), expiry));
    // The grant goes, and its field with it.
    assertRewrites(record, 2, () -> fixture.publisher().revoke(license.id()));
    assertRewrites(record, 2, () -> fixture.replaceSigningKeys(null));
  }

  @Test
  void licenseRecordKeepsUnknownFieldsWhenALostRenewalIsRestored() throws IOException {
    addFieldsToLicense();
    byte[] old = fixture.record(license);
    fixture.publisher().renew(license.id(), RENEWAL);
    fixture.overwrite(record, old);
    assertRewrites(record, 3, () -> fixture.publisher().rotate(APP));
  }

  @Test
  void pointerKeepsUnknownFieldsThroughEveryCommand() throws IOException {
    addField(POINTER, Kind.POINTER, KeyRole.RELEASE, new PointerMessage());
    assertRewrites(POINTER, 1, () -> fixture.pack("2"));
    assertRewrites(POINTER, 1, () -> fixture.publisher().channels(APP).rollBack(STABLE));
    assertRewrites(POINTER, 1, () -> fixture.publisher().channels(APP).promote("2", STABLE));
    assertRewrites(POINTER, 1, () -> fixture.replaceSigningKeys(null));
    assertThat(fixture.launch(license)).isEqualTo("2");
  }

  @Test
  void epochRecordKeepsUnknownFieldsThroughEveryCommand() throws IOException {
    addField(EPOCH, Kind.EPOCH, KeyRole.RELEASE, new EpochRecordMessage());
    byte[] old = fixture.store.get(EPOCH);
    assertRewrites(EPOCH, 1, () -> fixture.publisher().rotate(APP));
    fixture.overwrite(EPOCH, old);
    assertRewrites(EPOCH, 1, () -> fixture.publisher().revoke(license.id()));
    assertRewrites(EPOCH, 1, () -> fixture.replaceSigningKeys(null));
  }

  @Test
  void keyListKeepsUnknownFieldsWhenKeysAreReplaced() throws IOException {
    addField(StoreLayout.KEY_LIST, Kind.KEY_LIST, KeyRole.ROOT, new KeyListMessage());
    assertRewrites(StoreLayout.KEY_LIST, 1, () -> fixture.replaceSigningKeys(null));
    assertThat(fixture.launch(license)).isEqualTo("1");
  }

  @Test
  void releaseKeepsUnknownFieldsWhenSignedOrSealedAgain() throws IOException {
    ReleaseManifestMessage manifest =
        Message.parse(new ReleaseManifestMessage(), manifestOf(first));
    manifest.unknownFields = LATER;
    manifest.roots.get(0).unknownFields = LATER;
    ReleaseRecord.Draft draft = first.resealed(first.created(), 1, epochKey(1), manifest.encode());
    fixture.store.putIfAbsent(
        StoreLayout.object(APP, draft.release().manifestHash()), draft.manifest().bytes());
    byte[] signed = draft.release().sign(fixture.key(KeyRole.RELEASE));
    ReleaseRecordMessage release =
        Message.parse(new ReleaseRecordMessage(), Signed.unverifiedPayload(Kind.RELEASE, signed));
    release.createdMillis++;
    release.unknownFields = LATER;
    release.manifest.unknownFields = LATER;
    String id = Hash.of(release.encode()).prefix(first.id().length());
    fixture.store.putIfAbsent(
        StoreLayout.release(APP, id),
        fixture.key(KeyRole.RELEASE).sign(Kind.RELEASE, 1, release.encode()));
    fixture.publisher().channels(APP).promote(id, STABLE);

    assertRewrites(StoreLayout.release(APP, id), 2, () -> fixture.replaceSigningKeys(null));
    fixture.publisher().rotate(APP);
    ReleaseRecord resealed = fixture.pack("1", "1", STABLE).release();
    assertThat(resealed.epoch()).isEqualTo(2);
    assertThat(marksIn(fixture.store.get(StoreLayout.release(APP, resealed.id())))).isEqualTo(2);
    assertThat(manifestOf(resealed)).isEqualTo(manifest.encode());
    assertThat(fixture.launch(license)).isEqualTo("1");
  }

  private Secret epochKey(int epoch) throws IOException {
    return new Keyring(fixture.settings().keys(), new Passphrase(() -> ""))
        .appSecret(APP)
        .epochKey(epoch);
  }

  private byte[] manifestOf(ReleaseRecord release) throws IOException {
    byte[] sealed = fixture.store.get(StoreLayout.object(APP, release.manifestHash()));
    return Sealed.open(Kind.MANIFEST, release.manifest(epochKey(release.epoch())), sealed);
  }

  @Test
  void keyFilesKeepUnknownFieldsThroughEveryCommand() throws IOException {
    fixture.publisher().renew(license.id(), RENEWAL);
    fixture.publisher().rotate(APP);
    Map<String, Integer> marks =
        Map.of(
            "release.key",
            2,
            "master.key",
            1,
            "seen/shop/epoch",
            1,
            "seen/shop/channels/stable",
            1,
            "seen/shop/terms/" + license.id(),
            1);
    Map<String, byte[]> before = new HashMap<>();
    for (String name : marks.keySet()) {
      before.put(name, addFieldsToKeyFile(fixture.settings().keys().resolve(name)));
    }

    fixture.publisher().renew(license.id(), RENEWAL);
    fixture.publisher().rotate(APP);
    fixture.pack("2");
    fixture.replaceSigningKeys(null);
    fixture.publisher().changePassphrase(() -> "secret");

    for (String name : marks.keySet()) {
      byte[] after = Files.readAllBytes(fixture.settings().keys().resolve(name));
      assertThat(after).as(name).isNotEqualTo(before.get(name));
      assertThat(marksIn(after)).as(name).isEqualTo(marks.get(name));
    }
  }

  private static byte[] addFieldsToKeyFile(Path file) throws IOException {
    byte[] stored = Files.readAllBytes(file);
    byte[] payload = Kind.KEY_FILE.unwrap(Arrays.copyOf(stored, stored.length - Hash.LENGTH));
    KeyFileMessage message = Message.parse(new KeyFileMessage(), payload);
    message.unknownFields = LATER;
    message.lowestEpochs.forEach(lowest -> lowest.unknownFields = LATER);
    byte[] object = Kind.KEY_FILE.wrap(message.encode());
    byte[] changed =
        ByteBuffer.allocate(object.length + Hash.LENGTH)
            .put(object)
            .put(Hash.of(object).bytes())
            .array();
    Files.write(file, changed);
    return changed;
  }

  @Test
  void licenseWithAnUnsupportedTermIsNeitherChangedNorSkipped() throws IOException {
    rewrite(
        record,
        Kind.LICENSE_RECORD,
        3,
        KeyRole.LICENSE,
        new LicenseRecordMessage(),
        message -> message.terms.requiredTerms.add("seats"));
    assertEveryCommandRefuses("has the term \"seats\", which this classvault does not support");
  }

  @Test
  void licenseOfANewerFormatIsNeitherChangedNorSkipped() throws IOException {
    rewrite(
        record, Kind.LICENSE_RECORD, 4, KeyRole.LICENSE, new LicenseRecordMessage(), message -> {});
    assertEveryCommandRefuses("license record has format 4");
  }

  private void assertEveryCommandRefuses(String cause) throws IOException {
    byte[] stored = fixture.record(license);
    byte[] keyList = fixture.store.get(StoreLayout.KEY_LIST);
    for (HookedStore.Action command :
        List.<HookedStore.Action>of(
            () -> fixture.publisher().renew(license.id(), RENEWAL),
            () -> fixture.replaceSigningKeys(null),
            () -> fixture.publisher().verify(),
            () -> fixture.publisher().rotate(APP),
            () -> fixture.publisher().revoke(license.id()))) {
      assertFails(Failure.SetUp.class, cause, command);
    }
    assertThat(fixture.record(license)).isEqualTo(stored);
    assertThat(fixture.store.get(StoreLayout.KEY_LIST)).isEqualTo(keyList);
    assertThat(
            KeyList.verify(keyList, license.rootKey())
                .epoch(fixture.store.get(EPOCH), APP)
                .current())
        .isEqualTo(1);
  }
}

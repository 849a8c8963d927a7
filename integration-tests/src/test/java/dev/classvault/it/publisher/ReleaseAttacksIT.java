package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.keys.KeyRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.zip.Deflater;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Attacks on which code a client runs. */
class ReleaseAttacksIT extends AttackScene {
  private Ref block(ReleaseRecord release) throws IOException {
    return new Index(open(Kind.INDEX, manifest(release).roots().get(0).index())).blocks().get(0);
  }

  private static String name(Ref ref) {
    return StoreLayout.object(APP, ref.hash());
  }

  @Test
  void blockEncryptedAgainWithItsRealKeyIsRefused() throws Exception {
    Ref real = block(first);
    byte[] plain = new byte[real.plainLength()];
    byte[] header = Kind.BLOCK.wrap(new byte[0]);
    byte[] deflated = new byte[real.sealedLength() - header.length - 16];
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    deflater.setInput(plain);
    deflater.finish();
    deflater.deflate(deflated);
    deflater.end();
    Cipher gcm = Cipher.getInstance("AES/GCM/NoPadding");
    gcm.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(real.key().reveal(), "AES"),
        new GCMParameterSpec(128, new byte[12]));
    gcm.updateAAD(header);
    byte[] forged = Kind.BLOCK.wrap(gcm.doFinal(deflated));
    Ref butForTheHash =
        new Ref(Hash.of(forged), real.key(), real.sealedLength(), real.plainLength(), new byte[0]);
    assertThat(Sealed.open(Kind.BLOCK, butForTheHash, forged)).isEqualTo(plain);

    plant(name(real), forged);
    assertLauncherRefuses(Failure.BAD_DATA, "does not match its signed hash");
  }

  @Test
  void swappedBlocksAreRefused() throws IOException {
    Ref older = block(first);
    Ref newer = block(pack(2));
    byte[] olderBytes = store.get(name(older));
    plant(name(older), store.get(name(newer)));
    plant(name(newer), olderBytes);
    assertLauncherRefuses(Failure.BAD_DATA, "does not match its signed hash");
  }

  @ParameterizedTest
  @CsvSource({"other,stable", "app,beta"})
  void pointerOfAnotherAppOrChannelIsRefused(String app, String channel) throws IOException {
    Versions.pack(publisher, Versions.jar(vault, 2), app, channel);
    plant(POINTER, store.get(StoreLayout.pointer(app, channel)));
    assertRefused(Failure.BAD_DATA, "is for " + app + "/" + channel + ", not app/stable");
  }

  @Test
  void oneSignedTypeOfferedAsAnotherIsRefused() throws IOException {
    byte[] pointer = store.get(POINTER);
    byte[] asRelease =
        steal(KeyRole.RELEASE)
            .sign(Kind.RELEASE, Kind.FIRST_FORMAT, Signed.unverifiedPayload(Kind.POINTER, pointer));
    plant(POINTER, asRelease);
    assertRefused(Failure.BAD_DATA, "another kind of object was offered as the channel pointer");
    plant(POINTER, Kind.POINTER.wrap(Kind.RELEASE.unwrap(asRelease)));
    assertRefused(Failure.BAD_DATA, "channel pointer was altered, or is not signed");
  }

  @Test
  void pointerSignedWithTheLicenseKeyIsRefused() throws IOException {
    plant(
        POINTER, new Pointer(APP, STABLE, 2, first.hash(), List.of()).sign(steal(KeyRole.LICENSE)));
    assertRefused(Failure.BAD_DATA, "channel pointer was altered, or is not signed");
  }

  @Test
  void olderPointerIsRefused() throws Exception {
    byte[] older = store.get(POINTER);
    pack(2);
    assertRuns(2);
    plant(POINTER, older);
    assertRefused(Failure.BAD_DATA, "channel pointer offered is older");
  }

  @Test
  void pointerOlderThanTheLicenseIsRefusedWithAnEmptyCache() throws IOException {
    byte[] older = store.get(POINTER);
    pack(2);
    Files.delete(launcher.license());
    publisher.issue(terms(), launcher.license());
    plant(POINTER, older);
    assertRefused(Failure.BAD_DATA, "channel pointer offered is older");
  }

  @Test
  void twoPointersWithOneSequenceAreRefused() throws Exception {
    pack(2);
    assertRuns(2);
    long sequence = publisher.releases(APP).pointer(STABLE).value().sequence();
    plant(
        POINTER,
        new Pointer(APP, STABLE, sequence, first.hash(), List.of()).sign(steal(KeyRole.RELEASE)));
    assertRefused(Failure.BAD_DATA, "two channel pointers with sequence " + sequence);
  }

  @Test
  void retiredKeyIsRefusedWithTheNewKeyListAndWithTheOld() throws Exception {
    SigningKey retired = steal(KeyRole.RELEASE);
    byte[] oldList = store.get(StoreLayout.KEY_LIST);
    byte[] oldRecord = record();
    publisher.replaceSigningKeys(null, Set.of(), review -> true);
    assertRuns(1);

    plant(POINTER, new Pointer(APP, STABLE, 99, first.hash(), List.of()).sign(retired));
    assertRefused(Failure.BAD_DATA, "not signed by a current key");
    plant(StoreLayout.KEY_LIST, oldList);
    plant(StoreLayout.license(license.id()), oldRecord);
    plant(StoreLayout.release(APP, first.id()), first.sign(retired));
    assertRefused(Failure.BAD_DATA, "key list offered is older");
  }

  @Test
  void pointerWithTheHighestSequenceIsUndoneByReplacingTheKeys() throws Exception {
    plant(
        POINTER,
        new Pointer(APP, STABLE, Long.MAX_VALUE, first.hash(), List.of())
            .sign(steal(KeyRole.RELEASE)));
    assertRuns(1);
    Path issuedMeanwhile = vault.newFolder().resolve("late.license");
    publisher.issue(terms(), issuedMeanwhile);
    assertThatThrownBy(() -> pack(2)).hasMessageContaining("highest possible sequence");

    publisher.replaceSigningKeys(null, Set.of(), review -> true);
    pack(2);
    assertRuns(2);
    assertThat(Versions.open(issuedMeanwhile, vault.newFolder())).isEqualTo("release 2");
  }

  @Test
  void releasePlantedByALicenseeIsNeverPromoted() throws Exception {
    ReleaseRecord.Draft planted =
        ReleaseRecord.draft(
            APP, "2.0", Instant.now(), 1, epochKey(), manifest(first), first.catalog());
    String id = planted.release().id();
    plant(name(planted.manifest().ref()), planted.manifest().bytes());
    plant(StoreLayout.release(APP, id), planted.release().sign(new SigningKey(license.secret())));
    byte[] pointer = store.get(POINTER);

    assertThatThrownBy(() -> publisher.channels(APP).promote(id, STABLE))
        .hasMessageContaining("not signed by a current key");
    assertThatThrownBy(() -> publisher.channels(APP).promote("2.0", STABLE))
        .hasMessageContaining("no release called");
    assertThat(store.get(POINTER)).isEqualTo(pointer);
  }

  @Test
  void manifestPlantedUnderARealRecordIsNeitherPromotedNorRun() throws IOException {
    ReleaseManifest other = manifest(Versions.pack(publisher, Versions.jar(vault, 2), APP, "beta"));
    Ref real = first.manifest(epochKey());
    plant(
        name(real), Sealed.sealWithSingleUseKey(Kind.MANIFEST, real.key(), other.encode()).bytes());
    assertThatThrownBy(() -> publisher.channels(APP).promote(first.id(), "beta"))
        .hasMessageContaining("does not match its hash");
    assertRefused(Failure.BAD_DATA, "does not match its signed hash");
  }
}

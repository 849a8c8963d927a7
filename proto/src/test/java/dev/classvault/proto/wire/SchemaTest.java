package dev.classvault.proto.wire;

import static dev.classvault.proto.Damage.secret;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.PackageInfo;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.proto.schema.Schema;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.proto.trust.VerifiedRelease;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Compares each record's encoding with that of protoc's own classes for the same schema. */
class SchemaTest {
  private static final SigningKey KEY = new SigningKey(secret(1));
  private static final KeyList KEYS =
      new KeyList(
          KEY.verifyingKey(),
          7,
          List.of(KEY.verifyingKey()),
          List.of(new SigningKey(secret(2)).verifyingKey(), KEY.verifyingKey()));
  private static final Hash HASH = Hash.of(new byte[0]);
  private static final Ref REF = new Ref(HASH, secret(5), 11, 12, new byte[] {13});
  private static final Schema.Ref GENERATED_REF =
      Schema.Ref.newBuilder()
          .setHash(of(HASH.bytes()))
          .setKey(of(secret(5).reveal()))
          .setSealedLength(11)
          .setPlainLength(12)
          .setFingerprint(of((byte) 13))
          .build();
  private static final LicenseTerms TERMS =
      new LicenseTerms(
          "app",
          "beta",
          "株式会社",
          1,
          2,
          3,
          4,
          Token.of(secret(6)).hash(),
          new byte[] {5},
          List.of("https://a", "https://b"),
          new byte[] {6},
          new ChannelPosition(7, 8));
  private static final Schema.LicenseTerms GENERATED_TERMS =
      Schema.LicenseTerms.newBuilder()
          .setApp("app")
          .setChannel("beta")
          .setCustomer("株式会社")
          .setIssued(1)
          .setExpires(2)
          .setOfflineSeconds(3)
          .setRecheckSeconds(4)
          .setTokenHash(of(TERMS.tokenHash().bytes()))
          .setGrantKey(of((byte) 5))
          .addServers("https://a")
          .addServers("https://b")
          .setAuthority(of((byte) 6))
          .setMinimumKeyList(7)
          .setMinimumPointer(8)
          .build();

  private static ByteString of(byte... bytes) {
    return ByteString.copyFrom(bytes);
  }

  @Test
  void signedRecordsMatch() {
    byte[] keys = KEYS.sign(KEY);
    assertThat(Signed.unverifiedPayload(Kind.KEY_LIST, keys))
        .isEqualTo(
            Schema.KeyList.newBuilder()
                .setRootKey(of(KEY.verifyingKey().bytes()))
                .setSequence(7)
                .addReleaseKeys(of(KEY.verifyingKey().bytes()))
                .addLicenseKeys(of(KEYS.licenseKeys().get(0).bytes()))
                .addLicenseKeys(of(KEY.verifyingKey().bytes()))
                .build()
                .toByteArray());
    assertThat(KeyList.verify(keys, KEY.verifyingKey())).isEqualTo(KEYS);

    Pointer pointer = new Pointer("app", "beta", Long.MAX_VALUE, HASH, List.of("a", "b"));
    assertThat(KEYS.payload(Kind.POINTER, pointer.sign(KEY)))
        .isEqualTo(
            Schema.Pointer.newBuilder()
                .setApp("app")
                .setChannel("beta")
                .setSequence(Long.MAX_VALUE)
                .setRelease(of(HASH.bytes()))
                .addEarlier("a")
                .addEarlier("b")
                .build()
                .toByteArray());
    assertThat(KEYS.pointer(pointer.sign(KEY), "app", "beta")).isEqualTo(pointer);

    EpochRecord epoch = new EpochRecord("app", 2, 3);
    assertThat(KEYS.payload(Kind.EPOCH, epoch.sign(KEY)))
        .isEqualTo(
            Schema.EpochRecord.newBuilder()
                .setApp("app")
                .setCurrent(2)
                .setPending(3)
                .build()
                .toByteArray());
    assertThat(KEYS.epoch(epoch.sign(KEY), "app")).isEqualTo(epoch);

    byte[] license =
        new LicenseRecord(TERMS, new Grant(1, new byte[] {2}, new byte[] {3}), 4).sign(KEY);
    assertThat(KEYS.payload(Kind.LICENSE_RECORD, license))
        .isEqualTo(
            Schema.LicenseRecord.newBuilder()
                .setTerms(GENERATED_TERMS)
                .setSequence(4)
                .setGrant(
                    Schema.Grant.newBuilder()
                        .setEpoch(1)
                        .setEncapsulation(of((byte) 2))
                        .setCiphertext(of((byte) 3)))
                .build()
                .toByteArray());
    assertThat(KEYS.license(license, TERMS.id()).sign(KEY)).isEqualTo(license);
  }

  @Test
  void releaseRecordAndManifestMatch() throws IOException {
    Root root = new Root("a.jar", REF, HASH, true, false, "lib/a.jar");
    Root web = new Root("w.war", REF, null, false, true, "");
    ReleaseManifest manifest =
        new ReleaseManifest(
            "a.Main",
            21,
            List.of(root),
            List.of("-Xmx1g"),
            List.of("m/o"),
            List.of("m/e"),
            true,
            false,
            "a.Agent",
            REF,
            web,
            true,
            new Program(List.of("lib/*"), new TreeMap<>(Map.of("admin", "a.Admin")), "m", true),
            2);
    assertThat(manifest.encode())
        .isEqualTo(
            Schema.ReleaseManifest.newBuilder()
                .setMainClass("a.Main")
                .setMinimumJava(21)
                .addRoots(
                    Schema.Root.newBuilder()
                        .setName("a.jar")
                        .setIndex(GENERATED_REF)
                        .setPublicHash(of(HASH.bytes()))
                        .setMultiRelease(true)
                        .setPath("lib/a.jar"))
                .addJvmOptions("-Xmx1g")
                .addAddOpens("m/o")
                .addAddExports("m/e")
                .setNativeAccess(true)
                .setAgentClass("a.Agent")
                .setUseOrder(GENERATED_REF)
                .setWebContent(
                    Schema.Root.newBuilder()
                        .setName("w.war")
                        .setIndex(GENERATED_REF)
                        .setHoldsProvider(true))
                .setLibrary(true)
                .setProgram(
                    Schema.Program.newBuilder()
                        .addClassPath("lib/*")
                        .addEntries(
                            Schema.Program.Entry.newBuilder()
                                .setName("admin")
                                .setMainClass("a.Admin"))
                        .setMainModule("m")
                        .setMayCopyClasses(true))
                .setFormat(2)
                .build()
                .toByteArray());
    assertThat(ReleaseManifest.decode(manifest.encode()).encode()).isEqualTo(manifest.encode());

    ReleaseRecord.Draft draft =
        ReleaseRecord.draft("app", "1.0", Instant.ofEpochMilli(9), 2, secret(7), manifest, HASH);
    Schema.ReleaseRecord generated =
        Schema.ReleaseRecord.parseFrom(KEYS.payload(Kind.RELEASE, draft.release().sign(KEY)));
    assertThat(
            List.of(
                generated.getApp(),
                generated.getVersion(),
                generated.getCreatedMillis(),
                generated.getEpoch(),
                generated.getCatalog(),
                generated.getManifest().getHash()))
        .containsExactly(
            "app", "1.0", 9L, 2, of(HASH.bytes()), of(Hash.of(draft.manifest().bytes()).bytes()));
    assertThat(generated.getFormat()).isEqualTo(draft.release().sign(KEY)[2]).isEqualTo(2);
    assertThat(generated.getManifest().getKey()).isEmpty();
    Secret key = secret(7).derive("manifest key", generated.getSalt().toByteArray());
    assertThat(generated.getKeyCommitment()).isEqualTo(of(key.derive("key commitment").reveal()));
    assertThatThrownBy(() -> draft.release().manifest(secret(8)))
        .hasMessageContaining("not the one that it was sealed with");
  }

  @Test
  void indexAndTablesMatch() {
    PackageInfo info = new PackageInfo("p", "st", "sv", "", "it", null, "iv", true);
    byte[] index =
        Index.encode(
            List.of(
                new Index.Row("a/".getBytes(UTF_8), 0, 0, 100, 1),
                new Index.Row("a/b".getBytes(UTF_8), 12, -2, 40, 0)),
            List.of(REF),
            List.of(info));
    assertThat(index)
        .isEqualTo(
            Schema.Index.newBuilder()
                .setNames(ByteString.copyFromUtf8("a/a/b"))
                .addAllNameLengths(List.of(2, 3))
                .addAllSizes(List.of(0L, 12L))
                .setCrcs(of(new byte[] {0, 0, 0, 0, -1, -1, -1, -2}))
                .addAllTimeSteps(List.of(100L, -60L))
                .addAllPositionSteps(List.of(1L, -1L))
                .addBlocks(GENERATED_REF)
                .addPackages(
                    Schema.PackageInfo.newBuilder()
                        .setName("p")
                        .setSpecificationTitle("st")
                        .setSpecificationVersion("sv")
                        .setSpecificationVendor("")
                        .setImplementationTitle("it")
                        .setImplementationVendor("iv")
                        .setSealed(true))
                .build()
                .toByteArray());
    Index read = new Index(index);
    int row = read.find("a/b".getBytes(UTF_8));
    assertThat(List.of(read.size(row), read.crc(row), read.time(row)))
        .containsExactly(12L, 0xfffffffeL, 40L);
    assertThat(read.originalOrder()).containsExactly(1, 0);
    assertThat(read.packageInfo("p")).isEqualTo(info);

    UseOrder order = new UseOrder(new long[] {UseOrder.use(3, 4, true), UseOrder.use(0, 9, false)});
    assertThat(order.encode())
        .isEqualTo(
            Schema.UseOrder.newBuilder()
                .addAllRoots(List.of(3, 0))
                .addAllUses(List.of(9, 18))
                .build()
                .toByteArray());
    assertThat(UseOrder.decode(order.encode()).uses()).isEqualTo(order.uses());

    Hash other = Hash.of(new byte[1]);
    assertThat(
            Kind.CATALOG.unwrap(
                new Catalog(secret(2), List.of(HASH), List.of(other), List.of()).encode()))
        .isEqualTo(
            Schema.Catalog.newBuilder()
                .setSalt(of(secret(2).reveal()))
                .addNameTables(of(HASH.bytes()))
                .addObjects(of(other.bytes()))
                .build()
                .toByteArray());
    assertThat(
            Kind.NAME_TABLE.unwrap(
                NameTable.encode(
                    List.of(HASH, other),
                    List.of(new NameTable.Row(5, 0), new NameTable.Row(-1, 1)))))
        .isEqualTo(
            Schema.NameTable.newBuilder()
                .addBlocks(of(HASH.bytes()))
                .addBlocks(of(other.bytes()))
                .setNameHashes(of(ByteBuffer.allocate(16).putLong(-1).putLong(5).array()))
                .addAllBlockNumbers(List.of(1, 0))
                .build()
                .toByteArray());
  }

  @Test
  void filesAndResponsesMatch() throws IOException {
    byte[] launch =
        new LaunchResponse(
                new byte[] {1}, new byte[] {2}, new byte[] {3}, new byte[] {4}, new byte[] {5}, 6)
            .encode();
    assertThat(Kind.LAUNCH.unwrap(launch))
        .isEqualTo(
            Schema.LaunchResponse.newBuilder()
                .setKeyList(of((byte) 1))
                .setLicense(of((byte) 2))
                .setPointer(of((byte) 3))
                .setRelease(of((byte) 4))
                .setManifest(of((byte) 5))
                .setServerTime(6)
                .build()
                .toByteArray());
    assertThat(LaunchResponse.decode(launch).encode()).isEqualTo(launch);

    for (Refusal.Reason reason : Refusal.Reason.values()) {
      Schema.Refusal generated =
          Schema.Refusal.parseFrom(Kind.REFUSAL.unwrap(new Refusal(reason, 3).encode()));
      assertThat(generated.getReason()).hasToString(reason.name());
      assertThat(generated.getExpired()).isEqualTo(3);
    }
    assertThat(Kind.LAUNCHER_PIN.unwrap(new LauncherPin("app", KEY.verifyingKey()).encode()))
        .isEqualTo(
            Schema.LauncherPin.newBuilder()
                .setApp("app")
                .setRootKey(of(KEY.verifyingKey().bytes()))
                .build()
                .toByteArray());

    String text = LicenseFile.create(KEYS.sign(KEY), TERMS, KEY, secret(6)).text();
    assertThat(
            Schema.LicenseFile.parseFrom(
                Kind.LICENSE_FILE.unwrap(
                    Base64.getMimeDecoder().decode(text.replaceAll("-----.*-----", "")))))
        .isEqualTo(
            Schema.LicenseFile.newBuilder()
                .setKeyList(of(KEYS.sign(KEY)))
                .setTerms(of(KEY.sign(Kind.LICENSE_TERMS, 1, GENERATED_TERMS.toByteArray())))
                .setSecret(of(secret(6).reveal()))
                .build());

    ClientState state =
        new ClientState(
            new TrustChain(TERMS, new ChannelPosition(1, 2), new VerifiedRelease("c", "2", REF)),
            HASH,
            new VerifiedRelease("f", "1", REF),
            3,
            4,
            5,
            new Refusal(Refusal.Reason.REVOKED, 0),
            new LicenseRevision(6, 7),
            8);
    assertThat(state.encode())
        .isEqualTo(
            Schema.ClientState.newBuilder()
                .setTerms(GENERATED_TERMS)
                .setKeyListSequence(1)
                .setPointerSequence(2)
                .setLaunchDigest(of(HASH.bytes()))
                .setCurrent(
                    Schema.VerifiedRelease.newBuilder()
                        .setId("c")
                        .setVersion("2")
                        .setManifest(GENERATED_REF))
                .setFallback(
                    Schema.VerifiedRelease.newBuilder()
                        .setId("f")
                        .setVersion("1")
                        .setManifest(GENERATED_REF))
                .setCheckedServerTime(3)
                .setCheckedLocalTime(4)
                .setLatestLocalTime(5)
                .setRefusal(Schema.Refusal.newBuilder().setReason(Schema.Refusal.Reason.REVOKED))
                .setLicenseKeyListSequence(6)
                .setLicenseSequence(7)
                .setBundleMade(8)
                .build()
                .toByteArray());
    assertThat(ClientState.decode(state.encode()).encode()).isEqualTo(state.encode());

    byte[] withoutRevision =
        Schema.ClientState.parseFrom(state.encode()).toBuilder()
            .clearLicenseKeyListSequence()
            .clearLicenseSequence()
            .build()
            .toByteArray();
    assertThat(ClientState.decode(withoutRevision).licenseRevision())
        .isEqualTo(new LicenseRevision(1, 0));
  }
}

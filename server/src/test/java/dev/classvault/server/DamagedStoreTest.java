package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.LaunchResponse;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A damaged store must never cause a refusal, since a refusal locks the client's cache. */
class DamagedStoreTest extends ServerFixture {
  /** Each record of a launch, and where the response carries it. */
  enum Part {
    KEY_LIST,
    LICENSE,
    POINTER,
    RELEASE,
    MANIFEST;

    byte[] in(LaunchResponse launch) {
      return switch (this) {
        case KEY_LIST -> launch.keyList();
        case LICENSE -> launch.license();
        case POINTER -> launch.pointer();
        case RELEASE -> launch.release();
        case MANIFEST -> launch.manifest();
      };
    }
  }

  @BeforeEach
  void startServer() {
    start();
  }

  private String name(Part part) {
    return switch (part) {
      case KEY_LIST -> StoreLayout.KEY_LIST;
      case LICENSE -> license.name();
      case POINTER -> StoreLayout.pointer("shop", "stable");
      case RELEASE -> StoreLayout.release("shop", release.id());
      case MANIFEST -> StoreLayout.object("shop", release.record().manifestHash());
    };
  }

  @ParameterizedTest
  @EnumSource
  void anAlteredRecordIsPassedOnInALaunchAndARepairIsSeenAtOnce(Part part) throws Exception {
    byte[] sound = data.damage(name(part));
    assertThat(part.in(LaunchResponse.decode(get(LAUNCH).body())))
        .isEqualTo(data.store.get(name(part)));
    data.put(name(part), sound);
    assertThat(part.in(LaunchResponse.decode(get(LAUNCH).body()))).isEqualTo(sound);
  }

  @ParameterizedTest
  @EnumSource(names = {"KEY_LIST", "LICENSE", "POINTER"})
  void anAlteredRecordOpensNothingOfTheRelease(Part part) throws Exception {
    data.damage(name(part));
    assertThat(LaunchResponse.decode(get(LAUNCH).body()).manifest()).isEmpty();
    assertUntyped(get(release.classPath(0)), 503);
  }

  @ParameterizedTest
  @EnumSource(names = {"KEY_LIST", "POINTER", "RELEASE", "MANIFEST"})
  void aMissingRecordIsAnOutage(Part part) throws Exception {
    data.store.delete(name(part));
    assertUntyped(get(LAUNCH), 503);
  }

  @ParameterizedTest
  @EnumSource
  void aReadThatFailsIsAnOutage(Part part) throws Exception {
    readHook = failing(name(part));
    assertUntyped(get(LAUNCH), 503);
  }

  private static ReadHook failing(String broken) {
    return name -> {
      if (name.equals(broken)) {
        throw new IOException("no answer");
      }
    };
  }

  @Test
  void aStoreThatHasGoneCallsNoLicenseUnknownAndIsNotReady() throws Exception {
    assertThat(get("/readyz", null).statusCode()).isEqualTo(200);
    Files.move(data.folder, folder.resolve("elsewhere"));
    assertUntyped(get(LAUNCH), 503);
    assertUntyped(get("/readyz", null), 503);
    assertThat(get("/healthz", null).statusCode()).isEqualTo(200);
  }

  @Test
  void anAlteredKeyListCallsNoLicenseUnknownAndIsNotReady() throws Exception {
    data.damage(StoreLayout.KEY_LIST);
    assertUntyped(get(LAUNCH, Token.of(Secret.random()).header()), 503);
    assertUntyped(get("/readyz", null), 503);
  }

  @Test
  void aReleaseWithAnAlteredRecordOrCatalogHoldsNothingUntilItIsRepaired() throws Exception {
    for (String name :
        List.of(name(Part.RELEASE), StoreLayout.object("shop", release.record().catalog()))) {
      byte[] sound = data.damage(name);
      assertMissingObject(get(release.classPath(0)));
      assertThat(post(release.bulkPath(), joined(release.blocks())).body()).isEqualTo(new byte[12]);
      data.store.delete(name);
      assertUntyped(get(release.classPath(0)), 503);
      data.put(name, sound);
    }
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
  }

  @Test
  void aBlockThatTheStoreLacksIsNotFound() throws Exception {
    data.store.delete(StoreLayout.object("shop", release.blocks().get(0)));
    assertMissingObject(get(release.classPath(0)));
  }

  @Test
  void anAlteredBlockIsPassedOnButNotKept() throws Exception {
    String name = StoreLayout.object("shop", release.blocks().get(0));
    byte[] sound = data.damage(name);
    assertThat(get(release.classPath(0)).body()).isEqualTo(data.store.get(name));
    data.put(name, sound);
    assertThat(get(release.classPath(0)).body()).isEqualTo(sound);
  }

  @Test
  void aReadThatFailsInABulkResponseCutsItShort() throws Exception {
    readHook = failing(StoreLayout.object("shop", release.blocks().get(1)));
    assertThatThrownBy(() -> post(release.bulkPath(), joined(release.blocks())))
        .isInstanceOf(IOException.class);
    HttpResponse<byte[]> atTheStart =
        post(release.bulkPath(), joined(release.blocks().subList(1, 3)));
    assertUntyped(atTheStart, 503);
  }

  @Test
  void aMissingPointerIsNamedInTheLog() throws Exception {
    data.store.delete(name(Part.POINTER));
    await(() -> logOf(() -> get(LAUNCH)).contains("the store has no " + name(Part.POINTER)));
  }

  @Test
  void aRecordFromALaterVersionIsNotLoggedAsDamage() throws Exception {
    start();
    Map<Kind, String> names = new LinkedHashMap<>();
    names.put(Kind.RELEASE, StoreLayout.release(TestStore.APP, release.id()));
    names.put(Kind.POINTER, StoreLayout.pointer(TestStore.APP, TestStore.CHANNEL));
    names.put(Kind.LICENSE_RECORD, license.name());
    for (Map.Entry<Kind, String> record : names.entrySet()) {
      data.putFromALaterVersion(record.getValue(), record.getKey());
      assertThat(logOf(() -> get(LAUNCH)))
          .contains("This server is too old")
          .doesNotContain("damaged");
    }

    data.damage(StoreLayout.KEY_LIST);
    assertThat(logOf(() -> get(LAUNCH))).contains("The store is damaged");
  }
}

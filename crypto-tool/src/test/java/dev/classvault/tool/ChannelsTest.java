package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.release.Channels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChannelsTest extends PublisherTestBase {
  private String rollBack() throws IOException {
    return fixture.publisher().channels(APP).rollBack(STABLE).version();
  }

  private Pointer pointer() throws IOException {
    return fixture.publisher().releases(APP).pointer(STABLE).value();
  }

  @Test
  void rollbackStepsFurtherBackEachTimeWithAHigherSequence() throws IOException {
    fixture.pack("1");
    String second = fixture.pack("2").id();
    String third = fixture.pack("3").id();
    long packed = pointer().sequence();
    assertThat(List.of(rollBack(), rollBack())).containsExactly("2", "1");
    assertThat(pointer().sequence()).isEqualTo(packed + 2);
    assertThat(pointer().earlier()).containsExactly(second, third);
    assertFails(Failure.Usage.class, "no older release", this::rollBack);
  }

  @Test
  void rollbackAfterAFixSkipsTheReleaseThatWasRolledBack() throws IOException {
    fixture.pack("good");
    fixture.pack("bad");
    rollBack();
    fixture.pack("fix");
    assertThat(rollBack()).isEqualTo("good");
  }

  @Test
  void promoteMovesOnlyItsChannel() throws IOException {
    fixture.pack("1");
    fixture.pack("2", "beta");
    LicenseFile license = fixture.issue();
    assertThat(fixture.launch(license)).isEqualTo("1");
    fixture.publisher().channels(APP).promote("2", STABLE);
    assertThat(fixture.launch(license)).isEqualTo("2");
    assertThat(fixture.publisher().releases(APP).list().get(0).channels())
        .containsExactly("beta", STABLE);
  }

  @Test
  void promoteOfAVersionThatTwoInputsShareIsRefused() throws IOException {
    fixture.pack("1");
    ReleaseRecord other = fixture.pack("other");
    String name = StoreLayout.release(APP, fixture.publisher().releases(APP).find("1").id());
    byte[] hidden = fixture.store.get(name);
    fixture.store.delete(name);
    fixture.pack(other.version(), "1", "next");
    fixture.store.putIfAbsent(name, hidden);
    assertFails(
        Failure.Usage.class,
        "2 releases called",
        () -> fixture.publisher().channels(APP).promote("1", "beta"));
  }

  @Test
  void promoteOfAReleaseThatIsNotWholeIsRefused() throws IOException {
    fixture.store.delete(StoreLayout.object(APP, fixture.pack("1", "beta").manifestHash()));
    assertFails(
        Failure.BadData.class,
        "missing",
        () -> fixture.publisher().channels(APP).promote("1", STABLE));
    assertThat(fixture.store.exists(StoreLayout.pointer(APP, STABLE))).isFalse();
  }

  @Test
  void packThatLosesTheSwapTriesAgainAndKeepsTheWinner() throws IOException {
    fixture.store.before(StoreLayout.pointer(APP, STABLE), () -> fixture.pack("winner"));
    fixture.pack("loser");
    assertThat(fixture.publisher().releases(APP).on(STABLE).version()).isEqualTo("loser");
    assertThat(pointer().earlier())
        .containsExactly(fixture.publisher().releases(APP).find("winner").id());
  }

  @Test
  void packOnARolledBackStoreNeverReusesASequence() throws IOException {
    fixture.pack("1");
    Map<String, byte[]> before = fixture.snapshot();
    fixture.pack("2");
    long lost = pointer().sequence();
    fixture.restore(before);
    fixture.now = fixture.now.minusSeconds(60);
    assertThat(fixture.faults()).singleElement().asString().contains("channels/stable", "older");
    fixture.pack("3");
    assertThat(pointer().sequence()).isEqualTo(lost + 1);
  }

  @Test
  void packOfBadInputLeavesTheStoreAsItWas() throws IOException {
    Path input = Files.writeString(fixture.folder.resolve("a.jar"), "no jar");
    assertThatThrownBy(
            () -> fixture.publisher().pack(PublisherFixture.request(input), APP, STABLE, null))
        .isInstanceOf(Failure.BadData.class);
    assertThat(fixture.snapshot()).containsOnlyKeys(StoreLayout.KEY_LIST);
  }

  @Test
  void packKilledAtEachWriteLeavesTheChannelWhole() throws IOException {
    fixture.pack("old");
    LicenseFile license = fixture.issue();
    int writes = 0;
    for (boolean done = false; !done; writes++) {
      String version = "new" + writes;
      done = fixture.store.completesWithin(writes, () -> fixture.pack(version));
      assertThat(fixture.faults()).isEmpty();
      assertThat(fixture.launch(license)).matches(done ? version : "old|new\\d+");
    }
    assertThat(writes).isGreaterThan(8);
  }

  @Test
  void mistakenChannelNameMakesNoChannel() throws IOException {
    fixture.pack("1.0");
    fixture.pack("1.1");
    Channels channels = fixture.publisher().channels(APP);
    assertFails(
        Failure.Usage.class,
        "stabel of shop has no release",
        () -> channels.rollBackTo("1.0", "stabel"));
    assertFails(Failure.Usage.class, "1.1 is a release", () -> channels.promote("1.0", "1.1"));
    assertThat(fixture.store.list(StoreLayout.channels(APP))).hasSize(1);
    assertThat(channels.rollBackTo("1.0", STABLE).version()).isEqualTo("1.0");
    assertThat(channels.promote("1.1", "1.1").version()).isEqualTo("1.1");
  }
}

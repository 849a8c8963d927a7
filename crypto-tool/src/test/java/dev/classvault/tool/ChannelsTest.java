package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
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

class ChannelsTest extends DeskTest {
  private String rollBack() throws IOException {
    return desk.publisher().channels(APP).rollBack(STABLE).version();
  }

  private Pointer pointer() throws IOException {
    return desk.publisher().releases(APP).pointer(STABLE).value();
  }

  @Test
  void rollbackStepsFurtherBackEachTimeWithAHigherSequence() throws IOException {
    desk.pack("1");
    String second = desk.pack("2").id();
    String third = desk.pack("3").id();
    long packed = pointer().sequence();
    assertThat(List.of(rollBack(), rollBack())).containsExactly("2", "1");
    assertThat(pointer().sequence()).isEqualTo(packed + 2);
    assertThat(pointer().earlier()).containsExactly(second, third);
    assertFails(Failure.Usage.class, "no older release", this::rollBack);
  }

  @Test
  void rollbackAfterAFixSkipsTheReleaseThatWasRolledBack() throws IOException {
    desk.pack("good");
    desk.pack("bad");
    rollBack();
    desk.pack("fix");
    assertThat(rollBack()).isEqualTo("good");
  }

  @Test
  void promoteMovesOnlyItsChannel() throws IOException {
    desk.pack("1");
    desk.pack("2", "beta");
    LicenseFile license = desk.issue();
    assertThat(desk.launch(license)).isEqualTo("1");
    desk.publisher().channels(APP).promote("2", STABLE);
    assertThat(desk.launch(license)).isEqualTo("2");
    assertThat(desk.publisher().releases(APP).list().get(0).channels())
        .containsExactly("beta", STABLE);
  }

  @Test
  void promoteOfAVersionThatTwoInputsShareIsRefused() throws IOException {
    desk.pack("1");
    ReleaseRecord other = desk.pack("other");
    String name = StoreLayout.release(APP, desk.publisher().releases(APP).find("1").id());
    byte[] hidden = desk.store.get(name);
    desk.store.delete(name);
    desk.pack(other.version(), "1", "next");
    desk.store.putIfAbsent(name, hidden);
    assertFails(
        Failure.Usage.class,
        "2 releases called",
        () -> desk.publisher().channels(APP).promote("1", "beta"));
  }

  @Test
  void promoteOfAReleaseThatIsNotWholeIsRefused() throws IOException {
    desk.store.delete(StoreLayout.object(APP, desk.pack("1", "beta").manifestHash()));
    assertFails(
        Failure.BadData.class,
        "missing",
        () -> desk.publisher().channels(APP).promote("1", STABLE));
    assertThat(desk.store.exists(StoreLayout.pointer(APP, STABLE))).isFalse();
  }

  @Test
  void packThatLosesTheSwapTriesAgainAndKeepsTheWinner() throws IOException {
    desk.store.before(StoreLayout.pointer(APP, STABLE), () -> desk.pack("winner"));
    desk.pack("loser");
    assertThat(desk.publisher().releases(APP).on(STABLE).version()).isEqualTo("loser");
    assertThat(pointer().earlier())
        .containsExactly(desk.publisher().releases(APP).find("winner").id());
  }

  @Test
  void packOnARolledBackStoreNeverReusesASequence() throws IOException {
    desk.pack("1");
    Map<String, byte[]> before = desk.snapshot();
    desk.pack("2");
    long lost = pointer().sequence();
    desk.restore(before);
    desk.now = desk.now.minusSeconds(60);
    assertThat(desk.faults()).singleElement().asString().contains("channels/stable", "older");
    desk.pack("3");
    assertThat(pointer().sequence()).isEqualTo(lost + 1);
  }

  @Test
  void packOfBadInputLeavesTheStoreAsItWas() throws IOException {
    Path input = Files.writeString(desk.folder.resolve("a.jar"), "no jar");
    assertThatThrownBy(() -> desk.publisher().pack(Desk.request(input), APP, STABLE, null))
        .isInstanceOf(Failure.BadData.class);
    assertThat(desk.snapshot()).containsOnlyKeys(StoreLayout.KEY_LIST);
  }

  @Test
  void packKilledAtEachWriteLeavesTheChannelWhole() throws IOException {
    desk.pack("old");
    LicenseFile license = desk.issue();
    int writes = 0;
    for (boolean done = false; !done; writes++) {
      String version = "new" + writes;
      done = desk.store.survives(writes, () -> desk.pack(version));
      assertThat(desk.faults()).isEmpty();
      assertThat(desk.launch(license)).matches(done ? version : "old|new\\d+");
    }
    assertThat(writes).isGreaterThan(8);
  }

  @Test
  void mistakenChannelNameMakesNoChannel() throws IOException {
    desk.pack("1.0");
    desk.pack("1.1");
    Channels channels = desk.publisher().channels(APP);
    assertFails(
        Failure.Usage.class,
        "stabel of shop has no release",
        () -> channels.rollBackTo("1.0", "stabel"));
    assertFails(Failure.Usage.class, "1.1 is a release", () -> channels.promote("1.0", "1.1"));
    assertThat(desk.store.list(StoreLayout.channels(APP))).hasSize(1);
    assertThat(channels.rollBackTo("1.0", STABLE).version()).isEqualTo("1.0");
    assertThat(channels.promote("1.1", "1.1").version()).isEqualTo("1.1");
  }
}

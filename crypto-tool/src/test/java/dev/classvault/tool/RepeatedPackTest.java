package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.release.PublishResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that are retried, and versions that are in use. */
class RepeatedPackTest extends DeskTest {
  private List<String> versions() throws IOException {
    return desk.publisher().releases(APP).list().stream()
        .map(row -> row.release().version())
        .toList();
  }

  private ReleaseRecord on(String channel) throws IOException {
    return desk.publisher().releases(APP).on(channel);
  }

  private void assertChangesNothing(HookedStore.Action action) throws IOException {
    Map<String, byte[]> before = desk.snapshot();
    action.run();
    assertThat(desk.snapshot()).containsExactlyEntriesOf(before);
  }

  private void assertUnchanged(String text, String version) throws IOException {
    assertChangesNothing(() -> assertThat(desk.pack(text, version, STABLE).unchanged()).isTrue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1", "1.1-SNAPSHOT"})
  void sameInputBuiltAtAnotherTimeChangesNothing(String version) throws IOException {
    assertThat(desk.pack("a", version, STABLE).unchanged()).isFalse();
    Path rebuilt = desk.input("a");
    Files.setLastModifiedTime(rebuilt.resolve("text.txt"), FileTime.fromMillis(1_000_000_000_000L));
    assertChangesNothing(
        () ->
            assertThat(
                    desk.publisher()
                        .pack(Desk.request(rebuilt), APP, STABLE, version + "\r")
                        .unchanged())
                .isTrue());
  }

  @Test
  void otherInputOrOptionsAreRefusedAndLeaveNoTrace() throws IOException {
    desk.pack("a", "1.1", STABLE);
    PackRequest options =
        PackRequest.builder()
            .mainClass(Desk.App.class.getName())
            .allowAgents(true)
            .build(List.of(desk.input("a")));
    assertChangesNothing(
        () -> {
          assertFails(Failure.Usage.class, "from other input", () -> desk.pack("b", "1.1", "beta"));
          assertFails(
              Failure.Usage.class,
              "other options",
              () -> desk.publisher().pack(options, APP, STABLE, "1.1"));
        });
  }

  @Test
  void snapshotTakesOtherInputAndNamesItsNewestRelease() throws IOException {
    String first = desk.pack("a", "1-SNAPSHOT", STABLE).release().id();
    desk.now = desk.now.minusSeconds(60);
    String second = desk.pack("b", "1-SNAPSHOT", STABLE).release().id();
    assertThat(desk.publisher().channels(APP).promote("1-SNAPSHOT", "beta").id()).isEqualTo(second);
    assertThat(desk.publisher().channels(APP).rollBack(STABLE).id()).isEqualTo(first);
  }

  @Test
  void retryOnAnotherChannelSharesTheRelease() throws IOException {
    String id = desk.pack("a", "1.1", "beta").release().id();
    assertThat(desk.pack("a", "1.1", STABLE).unchanged()).isFalse();
    assertThat(on(STABLE).id()).isEqualTo(id);
    assertThat(versions()).containsExactly("1.1");
  }

  @Test
  void retryAfterALaterReleaseOrARollbackLeavesTheChannel() throws IOException {
    desk.pack("1.1");
    desk.pack("1.2");
    assertUnchanged("1.1", "1.1");
    desk.publisher().rotate(APP);
    assertUnchanged("1.1", "1.1");
    desk.publisher().channels(APP).rollBack(STABLE);
    assertUnchanged("1.2", "1.2");
  }

  @Test
  void retryAfterARotationSealsAgainAndTheVersionStaysOneStep() throws IOException {
    desk.pack("1.0");
    desk.pack("1.1");
    desk.publisher().rotate(APP);
    PublishResult again = desk.pack("1.1", "1.1", STABLE);
    assertThat(again.unchanged()).isFalse();
    assertThat(on(STABLE).epoch()).isEqualTo(2);
    assertUnchanged("1.1", "1.1");
    assertThat(desk.publisher().channels(APP).promote("1.1", "beta").id())
        .isEqualTo(again.release().id());
    assertThat(desk.publisher().channels(APP).rollBack(STABLE).version()).isEqualTo("1.0");
  }

  @Test
  void retryMendsEachObjectThatIsDamagedOrMissing() throws IOException {
    Path input = desk.input("a");
    desk.publisher().pack(Desk.request(input), APP, STABLE, "1");
    Map<String, byte[]> sound = desk.snapshot();
    for (Store.Item object : desk.store.list(StoreLayout.objects(APP))) {
      for (boolean deleted : new boolean[] {true, false}) {
        desk.restore(sound);
        desk.store.delete(object.name());
        if (!deleted) {
          desk.store.putIfAbsent(object.name(), new byte[40]);
        }
        assertThat(desk.publisher().pack(Desk.request(input), APP, STABLE, "1").unchanged())
            .isFalse();
        // Promoting checks every object.
        assertThat(desk.publisher().channels(APP).promote("1", STABLE).version()).isEqualTo("1");
      }
    }
  }

  @Test
  void packKilledAtEachWriteAndRetriedMakesOneRelease() throws IOException {
    desk.pack("0");
    boolean done = false;
    for (int writes = 0; !done; writes++) {
      String version = "v" + writes;
      done = desk.store.survives(writes, () -> desk.pack(version, version, STABLE));
      desk.pack(version, version, STABLE);
      assertThat(on(STABLE).version()).isEqualTo(version);
      assertThat(versions()).doesNotHaveDuplicates();
    }
    assertThat(desk.faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"last-added", "releases/"})
  void packsAtOnceNeverShareAVersion(String racePoint) throws IOException {
    String name = StoreLayout.app(APP) + racePoint;
    PackRequest request = Desk.request(desk.input("a"));
    desk.store.before(name, () -> desk.publisher().pack(request, APP, "beta", null));
    desk.publisher().pack(request, APP, STABLE, null);
    assertThat(versions()).containsExactlyInAnyOrder("20300601.120000", "20300601.120000-2");

    desk.store.before(name, () -> desk.pack("b", "1", STABLE));
    desk.pack("b", "1", STABLE);
    assertThat(versions()).containsOnlyOnce("1");

    desk.store.before(name, () -> desk.pack("c", "2", STABLE));
    assertFails(Failure.Usage.class, "from other input", () -> desk.pack("d", "2", STABLE));
    assertThat(versions()).containsOnlyOnce("2");
  }

  @Test
  void nameThatDiffersOnlyInCaseIsRefusedByItsCause() throws IOException {
    desk.pack("1");
    Publisher publisher = desk.publisher();
    PackRequest request = Desk.request(desk.input("2"));
    List<HookedStore.Action> slips =
        List.of(
            () -> publisher.pack(request, "Shop", STABLE, null),
            () -> publisher.pack(request, APP, "Stable", null),
            () -> desk.issue(Desk.terms().onChannel("STABLE")),
            () -> publisher.channels(APP).promote("1", "Stable"),
            () -> publisher.channels(APP).rollBack("Stable"),
            () -> publisher.releases("SHOP"),
            () -> publisher.licenses("SHOP"),
            () -> publisher.rotate("Shop"));
    for (boolean foldsCase : new boolean[] {false, true}) {
      desk.store.foldsCase = foldsCase;
      for (HookedStore.Action slip : slips) {
        assertChangesNothing(() -> assertFails(Failure.Usage.class, "only in letter case", slip));
      }
    }
  }
}

package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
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
class RepeatedPackTest extends PublisherTestBase {
  private List<String> versions() throws IOException {
    return fixture.publisher().releases(APP).list().stream()
        .map(row -> row.release().version())
        .toList();
  }

  private ReleaseRecord on(String channel) throws IOException {
    return fixture.publisher().releases(APP).on(channel);
  }

  private void assertChangesNothing(HookedStore.Action action) throws IOException {
    Map<String, byte[]> before = fixture.snapshot();
    action.run();
    assertThat(fixture.snapshot()).containsExactlyEntriesOf(before);
  }

  private void assertUnchanged(String text, String version) throws IOException {
    assertChangesNothing(
        () -> assertThat(fixture.pack(text, version, STABLE).unchanged()).isTrue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1", "1.1-SNAPSHOT"})
  void sameInputBuiltAtAnotherTimeChangesNothing(String version) throws IOException {
    assertThat(fixture.pack("a", version, STABLE).unchanged()).isFalse();
    Path rebuilt = fixture.input("a");
    Files.setLastModifiedTime(rebuilt.resolve("text.txt"), FileTime.fromMillis(1_000_000_000_000L));
    assertChangesNothing(
        () ->
            assertThat(
                    fixture
                        .publisher()
                        .pack(PublisherFixture.request(rebuilt), APP, STABLE, version + "\r")
                        .unchanged())
                .isTrue());
  }

  @Test
  void otherInputOrOptionsAreRefusedAndLeaveNoTrace() throws IOException {
    fixture.pack("a", "1.1", STABLE);
    PackRequest options =
        PackRequest.builder()
            .mainClass(PublisherFixture.App.class.getName())
            .allowAgents(true)
            .build(List.of(fixture.input("a")));
    assertChangesNothing(
        () -> {
          assertFails(
              Failure.Usage.class, "from other input", () -> fixture.pack("b", "1.1", "beta"));
          assertFails(
              Failure.Usage.class,
              "other options",
              () -> fixture.publisher().pack(options, APP, STABLE, "1.1"));
        });
  }

  @Test
  void snapshotTakesOtherInputAndNamesItsNewestRelease() throws IOException {
    String first = fixture.pack("a", "1-SNAPSHOT", STABLE).release().id();
    fixture.now = fixture.now.minusSeconds(60);
    String second = fixture.pack("b", "1-SNAPSHOT", STABLE).release().id();
    assertThat(fixture.publisher().channels(APP).promote("1-SNAPSHOT", "beta").id())
        .isEqualTo(second);
    assertThat(fixture.publisher().channels(APP).rollBack(STABLE).id()).isEqualTo(first);
  }

  @Test
  void retryOnAnotherChannelSharesTheRelease() throws IOException {
    String id = fixture.pack("a", "1.1", "beta").release().id();
    assertThat(fixture.pack("a", "1.1", STABLE).unchanged()).isFalse();
    assertThat(on(STABLE).id()).isEqualTo(id);
    assertThat(versions()).containsExactly("1.1");
  }

  @Test
  void retryAfterALaterReleaseOrARollbackLeavesTheChannel() throws IOException {
    fixture.pack("1.1");
    fixture.pack("1.2");
    assertUnchanged("1.1", "1.1");
    fixture.publisher().rotate(APP);
    assertUnchanged("1.1", "1.1");
    fixture.publisher().channels(APP).rollBack(STABLE);
    assertUnchanged("1.2", "1.2");
  }

  @Test
  void retryAfterARotationSealsAgainAndTheVersionStaysOneStep() throws IOException {
    fixture.pack("1.0");
    fixture.pack("1.1");
    fixture.publisher().rotate(APP);
    PublishResult again = fixture.pack("1.1", "1.1", STABLE);
    assertThat(again.unchanged()).isFalse();
    assertThat(on(STABLE).epoch()).isEqualTo(2);
    assertUnchanged("1.1", "1.1");
    assertThat(fixture.publisher().channels(APP).promote("1.1", "beta").id())
        .isEqualTo(again.release().id());
    assertThat(fixture.publisher().channels(APP).rollBack(STABLE).version()).isEqualTo("1.0");
  }

  @Test
  void retryMendsEachObjectThatIsDamagedOrMissing() throws IOException {
    Path input = fixture.input("a");
    fixture.publisher().pack(PublisherFixture.request(input), APP, STABLE, "1");
    Map<String, byte[]> sound = fixture.snapshot();
    for (Store.Item object : fixture.store.list(StoreLayout.objects(APP))) {
      for (boolean deleted : new boolean[] {true, false}) {
        fixture.restore(sound);
        fixture.store.delete(object.name());
        if (!deleted) {
          fixture.store.putIfAbsent(object.name(), new byte[40]);
        }
        assertThat(
                fixture
                    .publisher()
                    .pack(PublisherFixture.request(input), APP, STABLE, "1")
                    .unchanged())
            .isFalse();
        // Promoting checks every object.
        assertThat(fixture.publisher().channels(APP).promote("1", STABLE).version()).isEqualTo("1");
      }
    }
  }

  @Test
  void packKilledAtEachWriteAndRetriedMakesOneRelease() throws IOException {
    fixture.pack("0");
    boolean done = false;
    for (int writes = 0; !done; writes++) {
      String version = "v" + writes;
      done = fixture.store.completesWithin(writes, () -> fixture.pack(version, version, STABLE));
      fixture.pack(version, version, STABLE);
      assertThat(on(STABLE).version()).isEqualTo(version);
      assertThat(versions()).doesNotHaveDuplicates();
    }
    assertThat(fixture.faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"last-added", "releases/"})
  void packsAtOnceNeverShareAVersion(String racePoint) throws IOException {
    String name = StoreLayout.app(APP) + racePoint;
    PackRequest request = PublisherFixture.request(fixture.input("a"));
    fixture.store.before(name, () -> fixture.publisher().pack(request, APP, "beta", null));
    fixture.publisher().pack(request, APP, STABLE, null);
    assertThat(versions()).containsExactlyInAnyOrder("20300601.120000", "20300601.120000-2");

    fixture.store.before(name, () -> fixture.pack("b", "1", STABLE));
    fixture.pack("b", "1", STABLE);
    assertThat(versions()).containsOnlyOnce("1");

    fixture.store.before(name, () -> fixture.pack("c", "2", STABLE));
    assertFails(Failure.Usage.class, "from other input", () -> fixture.pack("d", "2", STABLE));
    assertThat(versions()).containsOnlyOnce("2");
  }

  @Test
  void nameThatDiffersOnlyInCaseIsRefusedByItsCause() throws IOException {
    fixture.pack("1");
    Publisher publisher = fixture.publisher();
    PackRequest request = PublisherFixture.request(fixture.input("2"));
    List<HookedStore.Action> slips =
        List.of(
            () -> publisher.pack(request, "Shop", STABLE, null),
            () -> publisher.pack(request, APP, "Stable", null),
            () -> fixture.issue(PublisherFixture.terms().onChannel("STABLE")),
            () -> publisher.channels(APP).promote("1", "Stable"),
            () -> publisher.channels(APP).rollBack("Stable"),
            () -> publisher.releases("SHOP"),
            () -> publisher.licenses("SHOP"),
            () -> publisher.rotate("Shop"));
    for (boolean foldsCase : new boolean[] {false, true}) {
      fixture.store.foldsCase = foldsCase;
      for (HookedStore.Action slip : slips) {
        assertChangesNothing(() -> assertFails(Failure.Usage.class, "only in letter case", slip));
      }
    }
  }
}

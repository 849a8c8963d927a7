package dev.classvault.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal.Reason;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.server.TestStore.Release;
import dev.classvault.store.Stores;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests deploy/copy-store, pausing it after each rsync call to check the copy. */
class CopyStoreTest extends ServerFixture {
  private static final Path SCRIPT = Path.of("../deploy/copy-store");
  private static final String POINTER = StoreLayout.pointer("shop", "stable");
  private static final Path RSYNC = Path.of("/usr/bin/rsync");

  private final List<Release> releases = new ArrayList<>();
  private final List<String> said = new ArrayList<>();
  private Path copy;

  @BeforeEach
  void serveTheCopy() throws IOException {
    assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(RSYNC));
    Path wrapper = Files.createDirectory(folder.resolve("bin")).resolve("rsync");
    Files.writeString(wrapper, "#!/bin/sh -e\n" + RSYNC + " \"$@\"\necho step >&2\nread -r go\n");
    Files.setPosixFilePermissions(wrapper, PosixFilePermissions.fromString("rwx------"));
    copy = Files.createDirectory(folder.resolve("the copy"));
    server = ClassServer.builder(Stores.open(copy.toString())).plainHttp().start();
    releases.add(release);
  }

  private int run(ThrowingConsumer<Integer> afterStep, Object... arguments) throws Throwable {
    ProcessBuilder builder = new ProcessBuilder(SCRIPT.toString());
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    Process script = builder.start();
    try (BufferedReader errors = script.errorReader(UTF_8);
        OutputStream go = script.getOutputStream()) {
      int step = 0;
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        if (line.equals("step")) {
          afterStep.accept(++step);
          go.write('\n');
          go.flush();
        } else {
          said.add(line);
        }
      }
    }
    return script.waitFor();
  }

  /** The release that the copy offers, after checking on disk that all of it is there. */
  private Release wholeRelease() throws Exception {
    byte[] manifest = LaunchResponse.decode(get(LAUNCH).body()).manifest();
    Release offered =
        releases.stream()
            .filter(known -> known.record().manifestHash().equals(Hash.of(manifest)))
            .findAny()
            .orElseThrow();
    assertThat(offered.blocks())
        .allSatisfy(block -> assertThat(copy.resolve(StoreLayout.object("shop", block))).exists());
    assertThat(hashesIn(post(offered.bulkPath(), joined(offered.blocks())).body()))
        .isEqualTo(offered.blocks());
    return offered;
  }

  @Test
  void aFirstCopyIsAnOutageUntilItIsWhole() throws Throwable {
    List<Integer> statuses = new ArrayList<>();
    assertThat(run(step -> statuses.add(get(LAUNCH).statusCode()), data.folder, copy)).isZero();
    assertThat(statuses).containsOnly(503, 200).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(wholeRelease()).isEqualTo(release);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 6, 9})
  void aPublishDuringACopyNeverExposesHalfARelease(int publishAfter) throws Throwable {
    run(step -> {}, data.folder, copy);
    releases.add(data.publish());
    ThrowingConsumer<Integer> check =
        step -> {
          wholeRelease();
          if (step == publishAfter) {
            releases.add(data.publish());
          }
        };
    assertThat(run(check, data.folder, copy)).isZero();
    run(step -> wholeRelease(), data.folder, copy);
    assertThat(wholeRelease()).isEqualTo(releases.get(2));
  }

  @Test
  void aCopyFromAnOlderStoreUndoesNoRevocationAndRemovesNoRelease() throws Throwable {
    Path older = folder.resolve("older");
    run(step -> {}, data.folder, older);
    String revoked = license.token().header();
    data.revoke(license);
    license = data.issue();
    releases.add(data.publish());
    run(step -> {}, data.folder, copy);
    setTimes(older, Duration.ofDays(1));
    assertThat(run(step -> {}, "--prune", older, copy)).isEqualTo(75);
    assertThat(said).anyMatch(line -> line.contains("kept the revocation"));
    assertRefused(get(LAUNCH, revoked), 401, Reason.REVOKED);
    assertThat(wholeRelease()).isEqualTo(releases.get(1));
  }

  private static void setTimes(Path store, Duration fromNow) throws IOException {
    try (Stream<Path> files = Files.walk(store)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plus(fromNow)));
      }
    }
  }

  private void assertCopied(String name) throws IOException {
    assertThat(copy.resolve(name)).hasBinaryContent(data.store.get(name));
  }

  @Test
  void laterRecordsArriveThoughTheirFilesAreOlder() throws Throwable {
    TestStore.License renewed = data.issue();
    TestStore.License rotated = data.issue();
    Path lastAdded = data.folder.resolve(POINTER).getParent().resolveSibling("last-added");
    Files.write(lastAdded, new byte[32]);
    run(step -> {}, data.folder, copy);
    Files.writeString(lastAdded, "x".repeat(32));
    data.revoke(license);
    data.amend(renewed, 5000, 1_800_000_000_000L, 1);
    data.amend(rotated, LicenseTerms.NEVER, 0, 200);
    data.publish();
    setTimes(data.folder, Duration.ofDays(-1));
    assertThat(run(step -> {}, data.folder, copy)).isZero();
    assertThat(said).isEmpty();
    for (String name : List.of(license.name(), renewed.name(), rotated.name(), POINTER)) {
      assertCopied(name);
    }
  }

  @Test
  void earlierTermsStayOutThoughTheirFileIsNewer() throws Throwable {
    data.amend(license, 5000, 1_800_000_000_001L, 1);
    run(step -> {}, data.folder, copy);
    data.amend(license, LicenseTerms.NEVER, 1_800_000_000_000L, 1);
    setTimes(data.folder, Duration.ofDays(1));
    assertThat(run(step -> {}, data.folder, copy)).isZero();
    assertThat(said).singleElement().asString().contains("kept " + license.name());
    assertRefused(get(LAUNCH), 401, Reason.EXPIRED);
  }

  @Test
  void aRecordThatIsCutShortIsMendedAndNeverCopied() throws Throwable {
    run(step -> {}, data.folder, copy);
    Files.write(copy.resolve(license.name()), Arrays.copyOf(data.store.get(license.name()), 100));
    data.put(POINTER, new byte[0]);
    run(step -> {}, data.folder, copy);
    assertCopied(license.name());
    assertThat(said).singleElement().asString().contains("did not copy " + POINTER);
    assertThat(wholeRelease()).isEqualTo(release);
  }

  @Test
  void aCopyOfReplacedKeysShowsNoLaunchMixedSignatures() throws Throwable {
    Path older = folder.resolve("older");
    run(step -> {}, data.folder, older);
    run(step -> {}, data.folder, copy);
    data.replaceKeys(release, license);
    ThrowingConsumer<Integer> check =
        step -> {
          if (get(LAUNCH).statusCode() != 503) {
            wholeRelease();
          }
        };
    assertThat(run(check, data.folder, copy)).isZero();
    assertThat(run(step -> wholeRelease(), older, copy)).isEqualTo(75);
    assertCopied(StoreLayout.KEY_LIST);
  }

  @Test
  void theStoreOfAnotherPublisherIsNotCopiedOverThisOne() throws Throwable {
    run(step -> {}, data.folder, copy);
    TestStore other = new TestStore(folder.resolve("other"));
    other.publish();
    assertThat(run(step -> wholeRelease(), other.folder, copy)).isEqualTo(78);
    assertThat(said).singleElement().asString().contains("another publisher");
  }

  @Test
  void aRevocationDuringACopyArrivesWithIt() throws Throwable {
    run(step -> {}, data.folder, copy);
    data.amend(license, LicenseTerms.NEVER, 0, 2);
    ThrowingConsumer<Integer> revoke =
        step -> {
          if (step == 6) {
            data.revoke(license);
            Files.write(copy.resolve(license.name()), data.store.get(license.name()));
          }
        };
    assertThat(run(revoke, data.folder, copy)).isZero();
    assertCopied(license.name());
  }

  @Test
  void onlyACopyWithPruneRemovesWhatWasPruned() throws Throwable {
    run(step -> {}, data.folder, copy);
    releases.add(data.publish());
    String pruned = StoreLayout.object("shop", release.blocks().get(0));
    data.store.delete(pruned);
    run(step -> {}, data.folder, copy);
    assertThat(copy.resolve(pruned)).exists();
    assertThat(run(step -> wholeRelease(), "--prune", data.folder, copy)).isZero();
    assertThat(copy.resolve(pruned)).doesNotExist();
  }

  @Test
  void theMarkerOfAPackUnderWayNeitherHoldsUpTheCopyNorIsCopied() throws Throwable {
    String marker = StoreLayout.markers("shop") + "publish-1";
    assertThat(run(step -> data.put(marker, new byte[step]), data.folder, copy)).isZero();
    assertThat(wholeRelease()).isEqualTo(release);
    assertThat(copy.resolve(marker)).doesNotExist();
  }
}

package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.audit.ReleaseInspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuditTest extends PublisherTestBase {
  @Test
  void verifyNamesEachObjectThatIsFlippedOrMissing() throws IOException {
    fixture.pack("1");
    fixture.issue();
    Map<String, byte[]> objects = fixture.snapshot();
    objects.remove(StoreLayout.KEY_LIST);
    objects.remove(StoreLayout.lastAdded(APP));
    assertThat(objects).hasSizeGreaterThan(8);
    for (Map.Entry<String, byte[]> object : objects.entrySet()) {
      String name = object.getKey();
      byte[] flipped = object.getValue().clone();
      flipped[flipped.length / 2] ^= 1;
      fixture.overwrite(name, flipped);
      assertThat(fixture.faults()).singleElement().asString().startsWith(name);
      fixture.store.delete(name);
      if (!name.startsWith(StoreLayout.LICENSES)) {
        assertThat(fixture.faults()).singleElement().asString().startsWith(name);
      }
      fixture.overwrite(name, object.getValue());
    }
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void packRestoresADamagedObjectOnceItIsDeleted() throws IOException {
    Path input = fixture.input("1");
    ReleaseRecord first =
        fixture.publisher().pack(PublisherFixture.request(input), APP, STABLE, "1").release();
    for (Store.Item object : fixture.store.list(StoreLayout.objects(APP))) {
      if (!object.name().endsWith(first.manifestHash().toString())) {
        fixture.store.delete(object.name());
        fixture.publisher().pack(PublisherFixture.request(input), APP, STABLE, "1");
        assertThat(fixture.faults()).isEmpty();
      }
    }
  }

  @Test
  void inspectNamesWhatChangedSinceTheReleaseBefore() throws IOException {
    Path first = fixture.input("1");
    Files.writeString(first.resolve("old.txt"), "old");
    fixture.publisher().pack(PublisherFixture.request(first), APP, STABLE, "1");
    fixture.now = fixture.now.plusSeconds(1);
    Path second = fixture.input("2");
    Files.writeString(second.resolve("new.txt"), "new");
    fixture.publisher().pack(PublisherFixture.request(second), APP, STABLE, "2");

    ReleaseInspection.Changes changes = fixture.publisher().inspect(APP, null).changes();
    assertThat(changes.added()).containsExactly("new.txt");
    assertThat(changes.changed()).containsExactly("text.txt");
    assertThat(changes.removed()).containsExactly("old.txt");
    assertThat(fixture.publisher().inspect(APP, "1").changes()).isNull();
  }

  @Test
  void verifyGoesOnAfterAnObjectThatCannotBeRead() throws IOException {
    fixture.pack("1");
    Path store = Path.of(fixture.settings().store());
    Path link = store.resolve(StoreLayout.license("0123456789ab"));
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, store.resolve(StoreLayout.KEY_LIST));
    fixture.store.delete(StoreLayout.epoch(PublisherFixture.APP));
    assertThat(fixture.faults())
        .satisfiesExactlyInAnyOrder(
            fault -> assertThat(fault).contains("0123456789ab"),
            fault -> assertThat(fault).contains(StoreLayout.epoch(PublisherFixture.APP)));
  }
}

package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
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

class AuditTest extends DeskTest {
  @Test
  void verifyNamesEachObjectThatIsFlippedOrMissing() throws IOException {
    desk.pack("1");
    desk.issue();
    Map<String, byte[]> objects = desk.snapshot();
    objects.remove(StoreLayout.KEY_LIST);
    objects.remove(StoreLayout.lastAdded(APP));
    assertThat(objects).hasSizeGreaterThan(8);
    for (Map.Entry<String, byte[]> object : objects.entrySet()) {
      String name = object.getKey();
      byte[] flipped = object.getValue().clone();
      flipped[flipped.length / 2] ^= 1;
      desk.overwrite(name, flipped);
      assertThat(desk.faults()).singleElement().asString().startsWith(name);
      desk.store.delete(name);
      if (!name.startsWith(StoreLayout.LICENSES)) {
        assertThat(desk.faults()).singleElement().asString().startsWith(name);
      }
      desk.overwrite(name, object.getValue());
    }
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void packRestoresADamagedObjectOnceItIsDeleted() throws IOException {
    Path input = desk.input("1");
    ReleaseRecord first = desk.publisher().pack(Desk.request(input), APP, STABLE, "1").release();
    for (Store.Item object : desk.store.list(StoreLayout.objects(APP))) {
      if (!object.name().endsWith(first.manifestHash().toString())) {
        desk.store.delete(object.name());
        desk.publisher().pack(Desk.request(input), APP, STABLE, "1");
        assertThat(desk.faults()).isEmpty();
      }
    }
  }

  @Test
  void inspectNamesWhatChangedSinceTheReleaseBefore() throws IOException {
    Path first = desk.input("1");
    Files.writeString(first.resolve("old.txt"), "old");
    desk.publisher().pack(Desk.request(first), APP, STABLE, "1");
    desk.now = desk.now.plusSeconds(1);
    Path second = desk.input("2");
    Files.writeString(second.resolve("new.txt"), "new");
    desk.publisher().pack(Desk.request(second), APP, STABLE, "2");

    ReleaseInspection.Changes changes = desk.publisher().inspect(APP, null).changes();
    assertThat(changes.added()).containsExactly("new.txt");
    assertThat(changes.changed()).containsExactly("text.txt");
    assertThat(changes.removed()).containsExactly("old.txt");
    assertThat(desk.publisher().inspect(APP, "1").changes()).isNull();
  }

  @Test
  void verifyGoesOnAfterAnObjectThatCannotBeRead() throws IOException {
    desk.pack("1");
    Path store = Path.of(desk.settings().store());
    Path link = store.resolve(StoreLayout.license("0123456789ab"));
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, store.resolve(StoreLayout.KEY_LIST));
    desk.store.delete(StoreLayout.epoch(Desk.APP));
    assertThat(desk.faults())
        .satisfiesExactlyInAnyOrder(
            fault -> assertThat(fault).contains("0123456789ab"),
            fault -> assertThat(fault).contains(StoreLayout.epoch(Desk.APP)));
  }
}

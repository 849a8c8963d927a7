package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.signed.ReleaseRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files of one release in a directory store. */
record StoredRelease(Path store, ReleaseRecord release) {
  Path file(Kind kind, Customer customer) throws IOException {
    return switch (kind) {
      case KEY_LIST -> store.resolve(StoreLayout.KEY_LIST);
      case LICENSE_RECORD -> store.resolve(StoreLayout.license(customer.id()));
      case POINTER -> store.resolve(StoreLayout.pointer(release.app(), Names.DEFAULT_CHANNEL));
      case RELEASE -> store.resolve(StoreLayout.release(release.app(), release.id()));
      case MANIFEST -> object(release.manifestHash());
      case CATALOG -> object(release.catalog());
      case NAME_TABLE -> object(catalog().nameTables().get(0));
      case BLOCK -> blockOf(Sample.LATE);
      default -> listed(kind);
    };
  }

  /** An index or the use order. The fourth byte of an object gives its kind. */
  private Path listed(Kind kind) throws IOException {
    for (Hash hash : catalog().objects()) {
      if (Files.readAllBytes(object(hash))[3] == kind.wrap(new byte[0])[3]) {
        return object(hash);
      }
    }
    throw new AssertionError("The release has no " + kind.noun());
  }

  Path blockOf(String className) throws IOException {
    long name = NameTable.hasher(catalog().salt()).applyAsLong(className.getBytes(UTF_8));
    return object(table().find(name).get(0));
  }

  /** Those of the application's own jar. */
  List<Path> blocks() throws IOException {
    return table().blocks().stream().map(this::object).toList();
  }

  private NameTable table() throws IOException {
    Hash hash = catalog().nameTables().get(0);
    return NameTable.open(hash, Files.readAllBytes(object(hash)));
  }

  private Catalog catalog() throws IOException {
    return Catalog.open(release.catalog(), Files.readAllBytes(object(release.catalog())));
  }

  private Path object(Hash hash) {
    return store.resolve(StoreLayout.object(release.app(), hash));
  }
}

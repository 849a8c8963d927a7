package dev.classvault.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * A packed application with one license, and the requests and responses that a load generator
 * needs.
 */
final class ServedRelease {
  /** One bulk request, and the bytes of its response. */
  record Batch(byte[] hashes, byte[] response) {}

  static final String APP = "app";

  private static final int BATCH_BYTES = 1 << 20;

  private final PublisherHome publisher;
  private final Store store;
  private final String authorization;
  private final String release;
  private final Catalog catalog;
  private final List<NameTable> tables = new ArrayList<>();

  ServedRelease(BenchmarkContext bench, Path jar) throws IOException, InterruptedException {
    publisher = PublisherHome.create(bench, "home");
    publisher.pack(APP, jar);
    Path file = bench.folder().resolve("app.license");
    publisher.issue(APP, 8443, file);
    LicenseFile license = LicenseFile.read(file);
    authorization = license.token().header();
    store = Stores.open(publisher.store().toString());
    KeyList keys = KeyList.verify(stored(StoreLayout.KEY_LIST), license.rootKey());
    String channel = Names.DEFAULT_CHANNEL;
    release = keys.pointer(stored(StoreLayout.pointer(APP, channel)), APP, channel).releaseId();
    Hash catalogHash =
        keys.release(stored(StoreLayout.release(APP, release)), APP, release).catalog();
    catalog = Catalog.open(catalogHash, object(catalogHash));
    for (Hash hash : catalog.nameTables()) {
      tables.add(NameTable.open(hash, object(hash)));
    }
  }

  private byte[] stored(String name) throws IOException {
    return requireNonNull(store.get(name), name);
  }

  private byte[] object(Hash hash) throws IOException {
    return stored(StoreLayout.object(APP, hash));
  }

  PublisherHome publisher() {
    return publisher;
  }

  Path tls(String file) {
    return publisher.home().resolve("tls").resolve(file);
  }

  String authorization() {
    return authorization;
  }

  String launchPath() {
    return Protocol.launch(APP, null);
  }

  String bulkPath() {
    return Protocol.blocks(APP, release);
  }

  /** The by-name path of each of these classes, with its response. */
  Map<String, byte[]> byName(List<String> classNames) throws IOException {
    ToLongFunction<byte[]> hasher = NameTable.hasher(catalog.salt());
    Map<String, byte[]> responses = new LinkedHashMap<>();
    for (String name : classNames) {
      long nameHash = hasher.applyAsLong(name.getBytes(UTF_8));
      Hash block =
          tables.stream().flatMap(table -> table.find(nameHash).stream()).findFirst().orElseThrow();
      responses.put(Protocol.classByName(APP, release, name, block), object(block));
    }
    return responses;
  }

  /** The whole release, in requests of the size that a launcher sends. */
  List<Batch> batches() throws IOException {
    List<Hash> all = new ArrayList<>(catalog.objects());
    tables.forEach(table -> all.addAll(table.blocks()));
    List<Batch> batches = new ArrayList<>();
    for (Iterator<Hash> rest = all.iterator(); rest.hasNext(); ) {
      ByteArrayOutputStream hashes = new ByteArrayOutputStream();
      ByteArrayOutputStream response = new ByteArrayOutputStream();
      while (rest.hasNext() && response.size() < BATCH_BYTES) {
        Hash hash = rest.next();
        byte[] object = object(hash);
        hashes.writeBytes(hash.bytes());
        new DataOutputStream(response).writeInt(object.length);
        response.writeBytes(object);
      }
      batches.add(new Batch(hashes.toByteArray(), response.toByteArray()));
    }
    return batches;
  }
}

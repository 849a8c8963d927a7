package dev.classvault.proto.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.Decoders;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The payloads that describe a release's content. What decodes must be safe to use. */
class ContentFuzz {
  private static final Secret SECRET = new Secret(new byte[Secret.LENGTH]);
  private static final Hash HASH = Hash.of(new byte[0]);
  private static final Ref REF = new Ref(HASH, SECRET, 9, 9, new byte[0]);

  private static final List<Consumer<byte[]>> DECODERS =
      List.of(
          bytes -> readAll(new Index(bytes)),
          ContentFuzz::readManifest,
          bytes -> UseOrder.decode(bytes).encode(),
          bytes -> Catalog.open(Hash.of(Kind.CATALOG.wrap(bytes)), Kind.CATALOG.wrap(bytes)),
          ContentFuzz::readNameTable);

  static Stream<byte[]> seeds() {
    Root root = new Root("a.jar", REF, HASH, true, true, "");
    List<String> words = List.of("b");
    List<Index.Row> rows =
        List.of(
            new Index.Row("a/".getBytes(UTF_8), 0, 0, 1, 1),
            new Index.Row("a/b".getBytes(UTF_8), 9, 2, 3, 0));
    return Stream.of(
        Index.encode(rows, List.of(REF), List.of(PackageInfo.NONE)),
        new ReleaseManifest(
                "a",
                17,
                List.of(root),
                words,
                words,
                words,
                true,
                true,
                "c",
                REF,
                root,
                false,
                new Program(List.of(), new TreeMap<>(), "", false),
                1)
            .encode(),
        new UseOrder(new long[] {UseOrder.use(1, 2, true)}).encode(),
        Kind.CATALOG.unwrap(new Catalog(SECRET, List.of(HASH), List.of(HASH), words).encode()),
        Kind.NAME_TABLE.unwrap(NameTable.encode(List.of(HASH), List.of(new NameTable.Row(0, 0)))));
  }

  @MethodSource("seeds")
  @FuzzTest
  void decodesOrFailsCleanly(byte[] bytes) {
    Decoders.decodeOrFailCleanly(
        DECODERS, bytes, e -> assertThat(e.exitCode()).isEqualTo(Failure.BAD_DATA));
  }

  private static void readAll(Index index) {
    for (int row : index.originalOrder()) {
      index.find(index.name(row).getBytes(UTF_8));
      index.isFolder(row);
      index.crc(row);
      index.time(row);
      assertThat(index.size(row)).isNotNegative();
      if (index.offset(row) < index.contentLength()) {
        assertThat(index.blockAt(index.offset(row))).isLessThan(index.blocks().size());
      }
    }
  }

  private static void readManifest(byte[] bytes) {
    byte[] encoded = ReleaseManifest.decode(bytes).encode();
    assertThat(ReleaseManifest.decode(encoded).encode()).isEqualTo(encoded);
  }

  private static void readNameTable(byte[] bytes) {
    byte[] object = Kind.NAME_TABLE.wrap(bytes);
    NameTable table = NameTable.open(Hash.of(object), object);
    assertThat(table.blocks().containsAll(table.find(0))).isTrue();
  }
}

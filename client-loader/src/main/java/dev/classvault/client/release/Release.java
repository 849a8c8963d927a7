package dev.classvault.client.release;

import dev.classvault.client.cache.AppCache;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.proto.trust.VerifiedRelease;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One release with its manifest and indexes open. It holds the indexes in memory, about 100 bytes
 * an entry. Whoever opens it closes it.
 */
public final class Release implements AutoCloseable {
  /** The front that uses a release: the launcher, or the embedding API. */
  public interface Listener {
    /** Reports the bytes that have arrived, and how many are expected so far. */
    default void onProgress(long done, long total) {}

    /**
     * The error to throw for an entry that cannot be read.
     *
     * @param speculative whether only the preloader wanted it
     */
    Error unavailable(Failure failure, boolean speculative);
  }

  /** What the stream moves to its front after a miss, in blocks to either side. */
  private static final int READ_AHEAD = 24;

  private final VerifiedRelease verified;
  private final ReleaseManifest manifest;
  private final ObjectSource source;
  private final BlockCache blocks;
  private final List<RootContent> allRoots = new ArrayList<>();
  private final List<RootContent> roots;
  private final NameLookup names;
  private final UseLog uses;
  private final List<Ref> objects = new ArrayList<>();
  private volatile boolean complete;
  private final Listener listener;
  private volatile @Nullable Thread preloader;

  /** Opens a release, fetching its manifest and indexes if need be. */
  public static Release open(
      VerifiedRelease verified, ObjectSource source, AppCache cache, Listener listener) {
    ReleaseManifest manifest =
        ReleaseManifest.decode(source.open(Kind.MANIFEST, verified.manifest(), null));
    List<Ref> refs = manifest.allRoots().stream().map(Root::index).toList();
    if (manifest.useOrder() != null) {
      source.stream(List.of(manifest.useOrder()), true);
    }
    source.stream(refs, true);
    List<Index> indexes = new ArrayList<>();
    for (Ref ref : refs) {
      source.fetchAll(Kind.INDEX, List.of(ref));
      indexes.add(new Index(source.open(Kind.INDEX, ref, null)));
    }
    return new Release(verified, manifest, indexes, source, cache, listener);
  }

  /** Opens a release without any request. Null unless all its objects are here. */
  public static @Nullable Release openComplete(
      VerifiedRelease verified, ObjectSource source, AppCache cache, Listener listener) {
    byte[] payload = source.openLocal(Kind.MANIFEST, verified.manifest());
    if (payload == null) {
      return null;
    }
    ReleaseManifest manifest = ReleaseManifest.decode(payload);
    List<Index> indexes = new ArrayList<>();
    for (Root root : manifest.allRoots()) {
      byte[] index = source.openLocal(Kind.INDEX, root.index());
      if (index == null) {
        return null;
      }
      indexes.add(new Index(index));
    }
    Release release = new Release(verified, manifest, indexes, source, cache, listener);
    return release.checkComplete() ? release : null;
  }

  private Release(
      VerifiedRelease verified,
      ReleaseManifest manifest,
      List<Index> indexes,
      ObjectSource source,
      AppCache cache,
      Listener listener) {
    this.verified = verified;
    this.manifest = manifest;
    this.listener = listener;
    this.source = source;
    this.blocks = new BlockCache(source);
    this.uses = new UseLog(indexes.size());
    objects.add(verified.manifest());
    if (manifest.useOrder() != null) {
      objects.add(manifest.useOrder());
    }
    for (Root root : manifest.allRoots()) {
      Index index = indexes.get(allRoots.size());
      allRoots.add(new RootContent(this, allRoots.size(), root, index, cache));
      objects.add(root.index());
      objects.addAll(index.blocks());
    }
    roots = List.copyOf(allRoots.subList(0, manifest.roots().size()));
    names = new NameLookup(roots);
  }

  public String id() {
    return verified.id();
  }

  public VerifiedRelease verified() {
    return verified;
  }

  public ReleaseManifest manifest() {
    return manifest;
  }

  /** In class-path order. */
  public List<RootContent> roots() {
    return roots;
  }

  public @Nullable RootContent webContent() {
    return allRoots.size() > roots.size() ? allRoots.get(roots.size()) : null;
  }

  /** When this machine got it, which is what a jar's time says too. */
  public long installedAt() {
    return source.folder.storedAt(verified.manifest());
  }

  public NameLookup names() {
    return names;
  }

  /** The entry of the manifest's main class, if there is one. */
  public @Nullable RootEntry mainClass() {
    return names.first(manifest.mainClass().replace('.', '/') + ".class");
  }

  public UseLog uses() {
    return uses;
  }

  /** The entry of a use, or null if a training run's order does not fit this release. */
  public @Nullable RootEntry entry(long use) {
    int root = UseOrder.root(use);
    int row = UseOrder.row(use);
    return root >= 0 && root < roots.size() && row < roots.get(root).index().rows()
        ? new RootEntry(roots.get(root), row)
        : null;
  }

  /** The order that the publisher recorded, which is empty without a training run. */
  public UseOrder trainedOrder() {
    Ref ref = manifest.useOrder();
    return ref == null
        ? new UseOrder(new long[0])
        : UseOrder.decode(source.open(Kind.USE_ORDER, ref, null));
  }

  /** Every sealed object, in class-path order. */
  public List<Ref> objects() {
    return Collections.unmodifiableList(objects);
  }

  public ObjectSource source() {
    return source;
  }

  public BlockCache blocks() {
    return blocks;
  }

  /** What {@link #checkComplete} last found. */
  public boolean isComplete() {
    return complete;
  }

  public boolean checkComplete() {
    complete = objects.stream().allMatch(source::has);
    return complete;
  }

  /**
   * Without a trained order, what lies around a missing block is the best guess at what is next.
   */
  void aboutToRead(RootContent root, int block) {
    List<Ref> refs = root.index().blocks();
    if (manifest.useOrder() == null && !source.has(refs.get(block))) {
      source()
          .prioritize(
              refs.subList(
                  Math.max(0, block - READ_AHEAD), Math.min(refs.size(), block + READ_AHEAD)));
    }
  }

  /** Marks the thread that reads entries ahead of their use. */
  public void setPreloader(Thread thread) {
    preloader = thread;
  }

  public boolean isPreloading() {
    return Thread.currentThread().equals(preloader);
  }

  Error unavailable(Failure failure) {
    return listener.unavailable(failure, isPreloading());
  }

  @Override
  public void close() {
    allRoots.forEach(RootContent::close);
  }
}

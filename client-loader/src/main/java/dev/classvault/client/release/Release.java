package dev.classvault.client.release;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.jvm.LauncherScope;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One release with its manifest and indexes open. It holds the indexes in memory, about 100 bytes
 * an entry. Whoever opens it closes it.
 */
public final class Release implements AutoCloseable {
  /** What the stream moves to its front after a miss, in blocks to either side. */
  private static final int READ_AHEAD = 24;

  private final VerifiedRelease held;
  private final ReleaseManifest manifest;
  private final BlockCache blocks;
  private final List<RootContent> allRoots = new ArrayList<>();
  private final List<RootContent> roots;
  private final NameLookup names;
  private final UseLog uses;
  private final List<Ref> objects = new ArrayList<>();
  private volatile boolean complete;
  private volatile @Nullable Consumer<Failure> onFailure;

  /** Opens a release, fetching its manifest and indexes if need be. */
  public static Release open(VerifiedRelease held, ObjectSource supply, AppCache cache) {
    ReleaseManifest manifest =
        ReleaseManifest.decode(supply.open(Kind.MANIFEST, held.manifest(), null));
    List<Ref> refs = new ArrayList<>();
    for (Root root : manifest.allRoots()) {
      refs.add(root.index());
    }
    if (manifest.useOrder() != null) {
      supply.stream(List.of(manifest.useOrder()), true);
    }
    supply.stream(refs, true);
    List<Index> indexes = new ArrayList<>();
    for (Ref ref : refs) {
      supply.bring(Kind.INDEX, List.of(ref));
      indexes.add(new Index(supply.open(Kind.INDEX, ref, null)));
    }
    return new Release(held, manifest, indexes, supply, cache);
  }

  /** Opens a release without any request. Null unless all its objects are here. */
  public static @Nullable Release openComplete(
      VerifiedRelease held, ObjectSource supply, AppCache cache) {
    byte[] payload = supply.openLocal(Kind.MANIFEST, held.manifest());
    if (payload == null) {
      return null;
    }
    ReleaseManifest manifest = ReleaseManifest.decode(payload);
    List<Index> indexes = new ArrayList<>();
    for (Root root : manifest.allRoots()) {
      byte[] index = supply.openLocal(Kind.INDEX, root.index());
      if (index == null) {
        return null;
      }
      indexes.add(new Index(index));
    }
    Release release = new Release(held, manifest, indexes, supply, cache);
    return release.checkComplete() ? release : null;
  }

  private Release(
      VerifiedRelease held,
      ReleaseManifest manifest,
      List<Index> indexes,
      ObjectSource supply,
      AppCache cache) {
    this.held = held;
    this.manifest = manifest;
    this.blocks = new BlockCache(supply);
    this.uses = new UseLog(indexes.size());
    objects.add(held.manifest());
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

  public VerifiedRelease held() {
    return held;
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
    return supply().storedAt(held.manifest());
  }

  public NameLookup names() {
    return names;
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
        : UseOrder.decode(supply().open(Kind.USE_ORDER, ref, null));
  }

  /** Every sealed object, in class-path order. */
  public List<Ref> objects() {
    return Collections.unmodifiableList(objects);
  }

  public ObjectSource supply() {
    return blocks.supply();
  }

  public BlockCache blocks() {
    return blocks;
  }

  /** What {@link #checkComplete} last found. */
  public boolean isComplete() {
    return complete;
  }

  public boolean checkComplete() {
    boolean all = true;
    for (int i = 0; all && i < objects.size(); i++) {
      all = supply().has(objects.get(i));
    }
    complete = all;
    return all;
  }

  /**
   * Without a trained order, what lies around a missing block is the best guess at what is next.
   */
  void aboutToRead(RootContent root, int block) {
    List<Ref> refs = root.index().blocks();
    if (manifest.useOrder() == null && !supply().has(refs.get(block))) {
      supply()
          .hurry(
              refs.subList(
                  Math.max(0, block - READ_AHEAD), Math.min(refs.size(), block + READ_AHEAD)));
    }
  }

  /**
   * The JDK may load a declared provider by itself, also on a thread of the download, which must
   * never wait for one.
   */
  public void bringDeclaredProviders() {
    if (!complete && declaresProvider()) {
      bringProviders();
    }
  }

  public boolean declaresProvider() {
    return names.first(Root.PROVIDER_SERVICE) != null;
  }

  /**
   * Waits for all roots that hold a security provider. Once the application installs one, TLS uses
   * it, and a download could need the very class that it is to bring.
   */
  void bringProviders() {
    try (LauncherScope unused = LauncherScope.enter()) {
      for (RootContent root : roots) {
        if (root.holdsProvider()) {
          supply().bring(Kind.BLOCK, root.index().blocks());
        }
      }
    }
  }

  /** Is told of each failure to read an entry, which the application may well swallow. */
  public void onFailure(Consumer<Failure> listener) {
    onFailure = listener;
  }

  ClassUnavailableError unavailable(Failure failure) {
    Consumer<Failure> listener = onFailure;
    if (listener != null) {
      listener.accept(failure);
    }
    return new ClassUnavailableError(failure.getMessage(), failure.exitCode());
  }

  @Override
  public void close() {
    for (RootContent root : allRoots) {
      root.close();
    }
  }
}

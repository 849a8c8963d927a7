package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.failure.Text;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.tool.input.Application;
import dev.classvault.tool.input.Archive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs an application. */
public final class Packer {
  private final PackTarget target;
  private final Application application;
  private final Job job;

  private Packer(PackTarget target, Application application, Job job) {
    this.target = target;
    this.application = application;
    this.job = job;
  }

  /**
   * Reads and checks all the input, and only then writes blocks, indexes, name tables and the
   * catalog. Nothing refers to them until the caller publishes the manifest.
   *
   * @param secrets folders whose files no input may bring in
   */
  public static Packed pack(
      PackRequest request, PackTarget target, List<Path> secrets, Trainer trainer)
      throws IOException {
    List<String> jvmOptions = JvmOptions.check(request.jvmOptions(), request.allowAgents());
    // On the core that is idle while the input is listed.
    ForkJoinPool.commonPool().execute(() -> Sealed.warmUp(false));
    try (Application application =
            request.library()
                ? Application.openLibrary(request.inputs())
                : Application.open(request.inputs(), request.mainClass());
        Job job = new Job(target, request.progress())) {
      for (Path folder : secrets) {
        application.refuseIfReached(folder);
      }
      return new Packer(target, application, job).pack(request, jvmOptions, trainer);
    }
  }

  private Packed pack(PackRequest request, List<String> jvmOptions, Trainer trainer)
      throws IOException {
    List<RootPacker> roots = plan(new Protection(application, request));
    for (RootPacker root : roots) {
      root.check();
    }
    job.workers().await();
    application.refuseIfChanged();
    Providers providers = new Providers(roots);
    EarlySettings settings = new EarlySettings(application, roots, jvmOptions);
    List<String> warnings =
        Stream.of(
                application.warnings(),
                Restrictions.find(application, roots, providers),
                settings.warnings())
            .flatMap(List::stream)
            .map(Text::printable)
            .toList();

    for (RootPacker root : roots) {
      root.sealBlocks();
    }
    job.workers().await();
    for (RootPacker root : roots) {
      job.workers().submit(root::sealIndex);
    }
    job.awaitWrites();

    List<Root> sealed = roots.stream().map(root -> root.root(providers.areIn(root))).toList();
    List<Hash> nameTables = roots.stream().map(RootPacker::nameTable).toList();
    ReleaseManifest manifest = manifest(sealed, settings, request.allowAgents(), null);
    Hash catalog = putCatalog(manifest, nameTables);
    if (request.training() != null) {
      UseOrder order = trainer.record(request.training(), manifest, catalog);
      Sealed useOrder =
          Sealed.seal(Kind.USE_ORDER, job.contentSecret(), order.encode(), Compression.LEVEL);
      target.put(useOrder.ref().hash(), useOrder.bytes());
      manifest = manifest(sealed, settings, request.allowAgents(), useOrder.ref());
      catalog = putCatalog(manifest, nameTables);
    }
    return new Packed(
        manifest, catalog, new PackResult(roots.stream().map(RootPacker::row).toList(), warnings));
  }

  /** The class path, then the web content. */
  private List<RootPacker> plan(Protection protection) throws IOException {
    List<Archive> archives = new ArrayList<>(application.classPath());
    Stream.ofNullable(application.webContent()).forEach(archives::add);
    job.earlier().load(job.workers());
    RootPacker[] roots = new RootPacker[archives.size()];
    for (int i = 0; i < roots.length; i++) {
      int number = i;
      job.workers()
          .submit(
              () -> {
                Archive archive = archives.get(number);
                boolean isPublic =
                    number == application.classPath().size() || protection.isPublic(archive);
                roots[number] = new RootPacker(job, archive, isPublic, protection.ownFolders());
              });
    }
    job.workers().await();
    return List.of(roots);
  }

  private ReleaseManifest manifest(
      List<Root> roots, EarlySettings settings, boolean allowAgents, @Nullable Ref useOrder) {
    int onClassPath = application.classPath().size();
    return new ReleaseManifest(
        application.mainClass(),
        application.minimumJava(),
        roots.subList(0, onClassPath),
        settings.jvmOptions(),
        application.addOpens(),
        application.addExports(),
        application.nativeAccess(),
        allowAgents,
        application.agentClass(),
        useOrder,
        roots.size() > onClassPath ? roots.get(onClassPath) : null,
        settings.configuresNetwork(),
        false,
        Program.DEFAULT,
        1);
  }

  private Hash putCatalog(ReleaseManifest manifest, List<Hash> nameTables) throws IOException {
    List<Hash> objects =
        Stream.concat(
                manifest.allRoots().stream().map(Root::index),
                Stream.ofNullable(manifest.useOrder()))
            .map(Ref::hash)
            .toList();
    byte[] catalog = new Catalog(job.nameSalt(), nameTables, objects).encode();
    Hash hash = Hash.of(catalog);
    target.put(hash, catalog);
    return hash;
  }
}

package dev.classvault.tool.pack;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.tool.input.ApplicationSpec;
import dev.classvault.tool.input.CustomerClassPath;
import dev.classvault.tool.input.InputApplication;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an application into encrypted blocks, indexes, name tables and a catalog, and returns their
 * manifest.
 */
public final class Packer {
  private final PackTarget target;
  private final InputApplication application;
  private final PackContext context;
  private final PackRequest request;
  private final ProtectionPolicy protection;
  private final Program program;

  private Packer(
      PackTarget target,
      InputApplication application,
      PackContext context,
      PackRequest request,
      CustomerClassPath classPath)
      throws IOException {
    this.target = target;
    this.application = application;
    this.context = context;
    this.request = request;
    protection = new ProtectionPolicy(application, request);
    program =
        new Program(
            classPath.elements(),
            application.entries(),
            application.mainModule(),
            !VertxDetector.isIn(application.classPath()));
  }

  /**
   * Reads and checks all input before it writes anything. No release refers to the written objects
   * until the caller publishes the manifest.
   *
   * @param secrets folders whose files must not be part of any input
   */
  public static PackedRelease pack(
      PackRequest request, PackTarget target, List<Path> secrets, Trainer trainer)
      throws IOException {
    List<String> checked = JvmOptionValidator.check(request.jvmOptions(), request.allowAgents());
    List<String> jvmOptions = new ArrayList<>(checked);
    jvmOptions.addAll(
        JvmOptionValidator.check(request.uncheckedJvmOptions(), request.allowAgents()));
    JvmOptionProbe.refuseUnrecognised(checked);
    ApplicationSpec spec =
        new ApplicationSpec(
            request.inputs(),
            request.mainClass(),
            request.module(),
            JvmOptionValidator.addedModules(jvmOptions),
            new TreeMap<>(request.entries()),
            CustomerClassPath.parse(request.classPath()),
            request.library());
    // Warm up the ciphers on another core while this thread lists the input.
    ForkJoinPool.commonPool().execute(() -> Sealed.warmUp(false));
    try (InputApplication application = InputApplication.open(spec);
        PackContext context = new PackContext(target, request.progress())) {
      for (Path folder : secrets) {
        application.refuseIfIncluded(folder);
      }
      return new Packer(target, application, context, request, spec.customerClassPath())
          .pack(jvmOptions, trainer);
    }
  }

  private void refuseConflicts(List<String> jvmOptions) {
    if (application.mainClass().isEmpty()
        && (request.training() != null
            || !jvmOptions.isEmpty()
            || !program.entries().isEmpty()
            || !program.classPath().isEmpty())) {
      throw Failure.usage(
          "a library with no main class is never launched, so it takes no training, entry, class path or JVM option.",
          "Leave those out, or name a main class with --main.");
    }
    ProgramNames.refuseClashes(
        program.entries().keySet(),
        Stream.concat(
                program.classPath().stream(),
                application.classPath().stream().map(application::pathOf))
            .toList());
  }

  private PackedRelease pack(List<String> jvmOptions, Trainer trainer) throws IOException {
    refuseConflicts(jvmOptions);
    List<RootPacker> roots = plan();
    for (RootPacker root : roots) {
      root.check();
    }
    context.workers().await();
    application.refuseIfChanged();
    SecurityProviderDetector providers = new SecurityProviderDetector(roots);
    List<String> warnings =
        Stream.of(
                application.warnings(),
                ExposureWarnings.find(application, roots, request.allowAgents()))
            .flatMap(List::stream)
            .map(Text::printable)
            .toList();

    for (RootPacker root : roots) {
      root.sealBlocks();
    }
    context.workers().await();
    for (RootPacker root : roots) {
      context.workers().submit(root::sealIndex);
    }
    context.awaitWrites();

    List<Root> sealed =
        roots.stream().map(root -> root.root(providers.holdsProvider(root))).toList();
    List<Hash> nameTables = roots.stream().map(RootPacker::nameTable).toList();
    List<String> formatReasons = formatReasons();
    int format = PackResult.formatFor(formatReasons);
    ReleaseManifest manifest = manifest(sealed, jvmOptions, format, null);
    Hash catalog = putCatalog(manifest, nameTables);
    if (request.training() != null) {
      UseOrder order =
          trainer.record(request.training(), request.inputs().get(0), manifest, catalog);
      Sealed useOrder =
          Sealed.seal(Kind.USE_ORDER, context.contentSecret(), order.encode(), Compression.LEVEL);
      target.put(useOrder.ref().hash(), useOrder.bytes());
      manifest = manifest(sealed, jvmOptions, format, useOrder.ref());
      catalog = putCatalog(manifest, nameTables);
    }
    return new PackedRelease(
        manifest,
        catalog,
        new PackResult(roots.stream().map(RootPacker::row).toList(), warnings, formatReasons));
  }

  /** The features in use that a launcher of format 1 would silently ignore. */
  private List<String> formatReasons() {
    List<String> reasons = new ArrayList<>();
    if (!program.classPath().isEmpty()) {
      reasons.add("--class-path");
    }
    if (!program.entries().isEmpty()) {
      reasons.add("--entry");
    }
    if (!program.mainModule().isEmpty()) {
      reasons.add("--module");
    }
    application.classPath().stream()
        .filter(protection::needsFormat2)
        .forEach(archive -> reasons.add(Text.printable(archive.name()) + " is protected"));
    return reasons;
  }

  /** Creates a packer for each root: the class path in order, then the web content. */
  private List<RootPacker> plan() throws IOException {
    OwnClasses own = new OwnClasses(application, protection.folders());
    List<InputArchive> archives = new ArrayList<>(application.classPath());
    Stream.ofNullable(application.webContent()).forEach(archives::add);
    context.reuseIndex().load(context.workers());
    RootPacker[] roots = new RootPacker[archives.size()];
    for (int i = 0; i < roots.length; i++) {
      int number = i;
      context
          .workers()
          .submit(
              () -> {
                InputArchive archive = archives.get(number);
                boolean isPublic =
                    number == application.classPath().size() || protection.isPublic(archive);
                roots[number] =
                    new RootPacker(
                        context,
                        archive,
                        application.pathOf(archive),
                        isPublic,
                        own.prefixesIn(archive));
              });
    }
    context.workers().await();
    return List.of(roots);
  }

  private ReleaseManifest manifest(
      List<Root> roots, List<String> jvmOptions, int format, @Nullable Ref useOrder) {
    int onClassPath = application.classPath().size();
    return new ReleaseManifest(
        application.mainClass(),
        application.minimumJava(),
        roots.subList(0, onClassPath),
        jvmOptions,
        application.addOpens(),
        application.addExports(),
        application.nativeAccess(),
        request.allowAgents(),
        application.agentClass(),
        useOrder,
        roots.size() > onClassPath ? roots.get(onClassPath) : null,
        request.library(),
        program,
        format);
  }

  private Hash putCatalog(ReleaseManifest manifest, List<Hash> nameTables) throws IOException {
    List<Hash> objects =
        Stream.concat(
                manifest.allRoots().stream().map(Root::index),
                Stream.ofNullable(manifest.useOrder()))
            .map(Ref::hash)
            .toList();
    byte[] catalog =
        new Catalog(
                context.nameSalt(), nameTables, objects, List.copyOf(program.entries().keySet()))
            .encode();
    Hash hash = Hash.of(catalog);
    target.put(hash, catalog);
    return hash;
  }
}

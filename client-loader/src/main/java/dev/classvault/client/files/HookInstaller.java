package dev.classvault.client.files;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.hooks.Hooks;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.ReadOnceSettings;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Task;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;

/**
 * Patches the JDK, on a thread of its own while the license is checked. No transformer stays
 * registered. Classes that use the types of {@code hooks} can be loaded only once it has defined
 * them.
 */
public final class HookInstaller {
  private static final List<String> HOOK_TYPES =
      List.of("StreamCalls", "FileCalls", "PathCalls", "ListingCalls", "GuardedCalls", "Hooks");

  private HookInstaller() {}

  public static Task<Boolean> start(AppCache cache, File launcherJar) {
    return Task.start("hooks", () -> installOrExplain(cache, launcherJar));
  }

  private static boolean installOrExplain(AppCache cache, File launcherJar) {
    try {
      install(cache, launcherJar);
      ReadOnceSettings.resetNetworkLibrary();
      return true;
    } catch (IOException
        | ReflectiveOperationException
        | UnmodifiableClassException
        | RuntimeException
        | LinkageError
        | InternalError e) {
      throw JdkAccess.unsupported("protected jars cannot be read as files", e);
    }
  }

  private static void install(AppCache cache, File launcherJar)
      throws IOException, ReflectiveOperationException, UnmodifiableClassException {
    Class<?> channel = Class.forName("sun.nio.ch.FileChannelImpl", false, null);
    List<Class<?>> classes = patchedClasses(channel);
    PatchCache patches = new PatchCache(cache, launcherJar);
    // The support class, and then each patched class.
    List<byte[]> classFiles = patches.read();
    boolean cached = !classFiles.isEmpty();
    if (!cached) {
      classFiles.add(SupportClass.generate());
    }
    defineInBootLoader(classFiles.get(0));
    try (JarFile jar = new JarFile(launcherJar, false)) {
      for (String name : HOOK_TYPES) {
        defineInBootLoader(
            jar.getInputStream(jar.getEntry("dev/classvault/client/hooks/" + name + ".boot"))
                .readAllBytes());
      }
    }
    JdkAccess.instrumentation()
        .redefineModule(
            channel.getModule(),
            Set.of(Hooks.class.getModule()),
            Map.of(),
            Map.of(),
            Set.of(),
            Map.of());
    ClassDefinition[] definitions = new ClassDefinition[classes.size()];
    for (int i = 0; i < definitions.length; i++) {
      if (!cached) {
        classFiles.add(JdkPatcher.patch(classes.get(i)));
      }
      definitions[i] = new ClassDefinition(classes.get(i), classFiles.get(i + 1));
    }
    HookProbe probe = new HookProbe();
    JdkAccess.instrumentation().redefineClasses(definitions);
    probe.check(launcherJar);
    if (!cached) {
      patches.write(classFiles);
    }
  }

  private static void defineInBootLoader(byte[] classFile) throws ReflectiveOperationException {
    JdkAccess.method(
            "java.lang.ClassLoader",
            "defineClass1",
            ClassLoader.class,
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class,
            String.class)
        .invoke(null, null, null, classFile, 0, classFile.length, null, null);
  }

  private static List<Class<?>> patchedClasses(Class<?> channel) {
    List<Class<?>> classes = new ArrayList<>(List.of(File.class, Path.of("").getClass(), channel));
    classes.addAll(List.of(FileInputStream.class, FileOutputStream.class, RandomAccessFile.class));
    classes.add(ClassLoader.getPlatformClassLoader().getClass().getSuperclass());
    classes.add(ProcessBuilder.class);
    for (Class<?> provider = FileSystems.getDefault().provider().getClass();
        provider != Object.class;
        provider = provider.getSuperclass()) {
      classes.add(provider);
    }
    if (RunningJvm.supportsSecurityManager()) {
      classes.add(System.class);
    }
    return classes;
  }
}

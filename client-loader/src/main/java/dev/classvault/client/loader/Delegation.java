package dev.classvault.client.loader;

import dev.classvault.client.jvm.RunningJvm;
import java.io.File;
import java.io.FilePermission;
import java.net.URL;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which names a loader takes to its parent first.
 *
 * @param childFirst packages, each with a final dot, in and below which the release comes first
 * @param parentPackages all the packages that the parent can hold, or null if they are not known
 * @param launcher under a launcher, the path of its jar, which stays hidden
 */
public record Delegation(
    ClassLoader parent,
    List<String> childFirst,
    @Nullable Set<String> parentPackages,
    @Nullable String launcher) {
  /** For the embedding API: parent first for every name, except in these packages and below. */
  public static Delegation toHost(ClassLoader parent, List<String> childFirstPackages) {
    return new Delegation(
        parent, childFirstPackages.stream().map(name -> name + ".").toList(), null, null);
  }

  /**
   * The parent is the JDK and the launcher. If {@code extended}, agents or options may add to it.
   */
  public static Delegation toJdk(ClassLoader parent, File launcherJar, boolean extended) {
    return new Delegation(
        parent, List.of(), extended ? null : jdkPackages(), launcherJar.getPath());
  }

  public static Set<String> jdkPackages() {
    Set<String> packages = new HashSet<>(2048);
    for (Module module : ModuleLayer.boot().modules()) {
      packages.addAll(module.getPackages());
    }
    return packages;
  }

  /** Takes a class name, or a resource name. */
  boolean isChildFirst(String name) {
    for (int i = 0; i < childFirst.size(); i++) {
      String dotted = name.replace('/', '.');
      if (dotted.startsWith(childFirst.get(i)) && !dotted.startsWith("java.")) {
        return true;
      }
    }
    return false;
  }

  /** False only if the parent holds no class of this package that the application may see. */
  boolean parentMayHold(String packageName) {
    return parentPackages != null
        ? parentPackages.contains(packageName)
        : launcher == null || !packageName.startsWith("dev.classvault.client");
  }

  /** Whether the application may see this resource of the parent. */
  boolean isVisible(URL resource) {
    if (launcher == null || !resource.toString().startsWith("jar:file:")) {
      return true;
    }
    String path = RootUrls.decode(resource.getPath().substring("file:".length()));
    return !new File(path).getPath().startsWith(launcher + "!");
  }

  /** Under a launcher, as from the JDK's application loader: to read its own jar, and to exit. */
  @SuppressWarnings("removal")
  @Nullable PermissionCollection permissions(URL location) {
    if (launcher == null || !RunningJvm.supportsSecurityManager()) {
      return null;
    }
    Permissions permissions = new Permissions();
    permissions.add(
        new FilePermission(new File(RootUrls.decode(location.getPath())).getPath(), "read"));
    permissions.add(new RuntimePermission("exitVM"));
    return permissions;
  }
}

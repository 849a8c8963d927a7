package dev.classvault.client.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.proto.license.LauncherPin;
import java.io.File;
import java.io.FilePermission;
import java.net.URL;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Under a launcher the parent is known: the JDK, any agents, and the launcher, which stays hidden.
 */
public final class LauncherDelegation extends Delegation {
  private final Set<String> jdkPackages = new HashSet<>(2048);
  private final Set<String> inherited = ConcurrentHashMap.newKeySet();
  private final boolean extended;

  /** If {@code extended}, agents or options may add any class to the parent. */
  public LauncherDelegation(ClassLoader parent, boolean extended) {
    super(parent, List.of());
    this.extended = extended;
    for (Module module : ModuleLayer.boot().modules()) {
      jdkPackages.addAll(module.getPackages());
    }
  }

  @Override
  protected boolean parentMayHold(String packageName) {
    return jdkPackages.contains(packageName)
        || (extended && !packageName.startsWith("dev.classvault.client"));
  }

  @Override
  protected void inherited(String className) {
    inherited.add(className);
  }

  /** The classes that the application has had from the parent so far. */
  public Set<String> inheritedClasses() {
    return Collections.unmodifiableSet(inherited);
  }

  @Override
  protected boolean isVisible(URL resource) {
    if (!resource.getProtocol().equals("jar")) {
      return true;
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      String pin = String.valueOf(parent().getResource(LauncherPin.ENTRY));
      return !resource.toString().startsWith(pin.replace("!/" + LauncherPin.ENTRY, "!/"));
    }
  }

  /** As from the JDK's application loader: to read its own jar, and to exit. */
  @Override
  @SuppressWarnings("removal")
  protected @Nullable PermissionCollection permissions(CodeSource source) {
    if (!RunningJvm.supportsSecurityManager()) {
      return null;
    }
    Permissions permissions = new Permissions();
    permissions.add(
        new FilePermission(
            new File(URLDecoder.decode(source.getLocation().getPath().replace("+", "%2b"), UTF_8))
                .getPath(),
            "read"));
    permissions.add(new RuntimePermission("exitVM"));
    return permissions;
  }
}

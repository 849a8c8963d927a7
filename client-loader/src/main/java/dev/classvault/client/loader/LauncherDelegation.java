package dev.classvault.client.loader;

import dev.classvault.proto.license.LauncherPin;
import java.net.URL;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Under a launcher the parent is known: the JDK, any agents, and the launcher, which stays hidden.
 */
public final class LauncherDelegation extends Delegation {
  private final Set<String> jdkPackages = new HashSet<>(2048);
  private final boolean extended;
  private final String launcherResources;

  /** If {@code extended}, agents or options may add any class to the parent. */
  public LauncherDelegation(ClassLoader parent, boolean extended) {
    super(parent, List.of());
    this.extended = extended;
    for (Module module : ModuleLayer.boot().modules()) {
      jdkPackages.addAll(module.getPackages());
    }
    launcherResources = "!/" + LauncherPin.ENTRY;
  }

  @Override
  protected boolean parentMayHold(String packageName) {
    return jdkPackages.contains(packageName)
        || (extended && !packageName.startsWith("dev.classvault.client"));
  }

  @Override
  protected boolean isVisible(URL resource) {
    if (!resource.getProtocol().equals("jar")) {
      return true;
    }
    String pin = String.valueOf(parent().getResource(LauncherPin.ENTRY));
    return !resource.toString().startsWith(pin.replace(launcherResources, "!/"));
  }
}

package dev.classvault.client.loader;

import java.net.URL;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which names a loader takes to its parent first. */
public class Delegation {
  private final ClassLoader parent;
  private final List<String> childFirst = new ArrayList<>();

  /** Parent first for every name, except in these packages and below them. */
  public Delegation(ClassLoader parent, List<String> childFirstPackages) {
    this.parent = parent;
    for (String name : childFirstPackages) {
      childFirst.add(name + ".");
    }
  }

  final ClassLoader parent() {
    return parent;
  }

  /** Takes a class name, or a resource name. */
  final boolean isChildFirst(String name) {
    for (int i = 0; i < childFirst.size(); i++) {
      String dotted = name.replace('/', '.');
      if (dotted.startsWith(childFirst.get(i)) && !dotted.startsWith("java.")) {
        return true;
      }
    }
    return false;
  }

  /** False only if the parent provably holds no class of this package. */
  protected boolean parentMayHold(String packageName) {
    return true;
  }

  /** Is told of each class that the parent gave. */
  protected void inherited(String className) {}

  /** Whether the application may see this resource of the parent. */
  protected boolean isVisible(URL resource) {
    return true;
  }

  /** What a root's classes may do under a security manager, beside what its policy grants. */
  protected @Nullable PermissionCollection permissions(CodeSource source) {
    return null;
  }
}

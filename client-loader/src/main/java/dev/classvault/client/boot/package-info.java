/**
 * The classes that the JVM's own loaders define: the system loader, and the hooks that the patched
 * JDK calls. The hooks are in the boot loader, so they may use only {@code java.base}.
 */
@NullMarked
package dev.classvault.client.boot;

import org.jspecify.annotations.NullMarked;

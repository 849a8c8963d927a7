/**
 * What the JDK's patched classes call. These types are defined in the boot loader, and so may use
 * only {@code java.base}. A method of an interface here replaces the JDK's method with the same
 * signature.
 */
@NullMarked
package dev.classvault.client.boot.hooks;

import org.jspecify.annotations.NullMarked;

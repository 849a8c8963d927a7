/**
 * What the patched JDK calls. These types are defined in the boot loader, so they may use only
 * {@code java.base}.
 */
@NullMarked
package dev.classvault.client.hooks;

import org.jspecify.annotations.NullMarked;

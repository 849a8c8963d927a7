/**
 * The few classes that the JVM loads from the class path, before and beside the launcher's own
 * loader.
 */
@NullMarked
package dev.classvault.client.boot;

import org.jspecify.annotations.NullMarked;

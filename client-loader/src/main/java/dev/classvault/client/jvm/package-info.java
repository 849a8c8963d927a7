/**
 * The JVM that the client runs in: how it was started, the client's threads and child JVMs, and
 * access to the JDK's internals.
 */
@NullMarked
package dev.classvault.client.jvm;

import org.jspecify.annotations.NullMarked;

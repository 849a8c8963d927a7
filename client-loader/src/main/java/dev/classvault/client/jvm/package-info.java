/**
 * The options of the JVM that runs an application: which it needs, which are refused, and the
 * record that the start script reads.
 */
@NullMarked
package dev.classvault.client.jvm;

import org.jspecify.annotations.NullMarked;

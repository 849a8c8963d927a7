/**
 * Protocol Buffers, through the library's coded streams. Generated messages would bring {@code
 * sun.misc.Unsafe} into the application's JVM, which prints warnings on JDK 24 and later and fails
 * where it is denied.
 */
@NullMarked
package dev.classvault.proto.wire;

import org.jspecify.annotations.NullMarked;

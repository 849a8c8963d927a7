/**
 * Makes each protected root a read-only jar file to the whole JVM, while the disk holds none of its
 * bytes.
 */
@NullMarked
package dev.classvault.client.files;

import org.jspecify.annotations.NullMarked;

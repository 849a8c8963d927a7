/** The roots as a read-only file system, for scanners that turn a URL into a {@code Path}. */
@NullMarked
package dev.classvault.client.view.nio;

import org.jspecify.annotations.NullMarked;

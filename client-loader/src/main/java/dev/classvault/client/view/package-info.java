/**
 * How a root looks to code that expects a jar: URLs, a {@code JarFile} and a zip stream. None
 * touches the disk.
 */
@NullMarked
package dev.classvault.client.view;

import org.jspecify.annotations.NullMarked;

/** The class loader, and the thread that defines classes ahead of their use. */
@NullMarked
package dev.classvault.client.loader;

import org.jspecify.annotations.NullMarked;

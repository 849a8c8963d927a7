/**
 * Whether a license may run now, and which release: by the server, by the cache within its limits,
 * or by a bundle.
 */
@NullMarked
package dev.classvault.client.admit;

import org.jspecify.annotations.NullMarked;

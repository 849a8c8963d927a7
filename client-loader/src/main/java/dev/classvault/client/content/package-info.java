/**
 * An opened release: its roots, the look-up of names, and the plain bytes of entries, which exist
 * in memory only.
 */
@NullMarked
package dev.classvault.client.content;

import org.jspecify.annotations.NullMarked;

/**
 * An opened release: its encrypted objects and their download, its indexes, and the plaintext of
 * its entries, which exists in memory only.
 */
@NullMarked
package dev.classvault.client.release;

import org.jspecify.annotations.NullMarked;

/**
 * What a client keeps on disk. Any of it may be missing, damaged or unwritable, and no reader
 * trusts it unchecked.
 */
@NullMarked
package dev.classvault.client.cache;

import org.jspecify.annotations.NullMarked;

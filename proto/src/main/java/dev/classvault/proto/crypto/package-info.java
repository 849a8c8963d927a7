/**
 * Hashes, keys, sealing and signing. The only package that calls a cipher; every derivation has a
 * label.
 */
@NullMarked
package dev.classvault.proto.crypto;

import org.jspecify.annotations.NullMarked;

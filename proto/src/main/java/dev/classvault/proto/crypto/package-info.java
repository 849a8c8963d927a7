/**
 * Hashes, keys, encryption and signatures. It is the only package that calls a cipher, and every
 * key derivation has its own label.
 */
@NullMarked
package dev.classvault.proto.crypto;

import org.jspecify.annotations.NullMarked;

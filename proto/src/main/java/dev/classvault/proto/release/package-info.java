/**
 * What a release is made of: the sealed manifest and indexes, and the plaintext tables that the
 * server reads.
 */
@NullMarked
package dev.classvault.proto.release;

import org.jspecify.annotations.NullMarked;

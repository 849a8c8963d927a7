/**
 * The signed records, from the root key down to a release, and the one place where a client
 * verifies that chain.
 */
@NullMarked
package dev.classvault.proto.trust;

import org.jspecify.annotations.NullMarked;

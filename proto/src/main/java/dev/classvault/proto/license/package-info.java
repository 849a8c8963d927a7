/** A license as the customer holds it, as the store records it, and as a client remembers it. */
@NullMarked
package dev.classvault.proto.license;

import org.jspecify.annotations.NullMarked;

/**
 * The resource URLs of an embedded release. The host's JDK cannot be patched, so each URL carries
 * its own handler.
 */
@NullMarked
package dev.classvault.client.embed;

import org.jspecify.annotations.NullMarked;

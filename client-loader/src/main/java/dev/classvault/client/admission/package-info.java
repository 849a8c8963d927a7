/**
 * Whether a license may run now, and which release it gets: from the server, from the cache within
 * the license's limits, or from a bundle. {@link dev.classvault.client.admission.ReleaseClient} is
 * the way in.
 */
@NullMarked
package dev.classvault.client.admission;

import org.jspecify.annotations.NullMarked;

/**
 * Getting a release's sealed objects: from the cache, by name when one is needed now, and in bulk
 * behind that.
 */
@NullMarked
package dev.classvault.client.fetch;

import org.jspecify.annotations.NullMarked;

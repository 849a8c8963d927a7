/**
 * One license's use of one release, from admission to a complete and bounded cache. Shared by the
 * launcher and the API.
 */
@NullMarked
package dev.classvault.client.deliver;

import org.jspecify.annotations.NullMarked;

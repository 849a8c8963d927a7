/** Named objects with conditional writes. Knows nothing of what they hold. */
@NullMarked
package dev.classvault.store;

import org.jspecify.annotations.NullMarked;

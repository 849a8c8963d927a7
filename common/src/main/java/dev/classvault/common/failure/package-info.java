/** Errors that a user can act on, and the text in them. */
@NullMarked
package dev.classvault.common.failure;

import org.jspecify.annotations.NullMarked;

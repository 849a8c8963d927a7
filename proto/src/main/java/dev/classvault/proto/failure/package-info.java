/** The one exception that the product raises for its users, with the exit codes. */
@NullMarked
package dev.classvault.proto.failure;

import org.jspecify.annotations.NullMarked;

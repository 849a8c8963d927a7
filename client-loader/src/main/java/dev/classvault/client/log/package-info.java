/** A stand-in for {@code java.util.logging}, which the build gives to the launcher's libraries. */
@NullMarked
package dev.classvault.client.log;

import org.jspecify.annotations.NullMarked;

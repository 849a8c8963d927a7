/** Authorisation: looks up licenses and their channels, and limits their request rates. */
@NullMarked
package dev.classvault.server.access;

import org.jspecify.annotations.NullMarked;

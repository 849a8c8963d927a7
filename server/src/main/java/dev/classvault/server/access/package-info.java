/** Who may ask for what: licenses, their channels and their request rates. */
@NullMarked
package dev.classvault.server.access;

import org.jspecify.annotations.NullMarked;

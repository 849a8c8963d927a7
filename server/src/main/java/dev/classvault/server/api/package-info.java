/** The paths of the HTTP interface and the reply to each. Knows nothing of sockets. */
@NullMarked
package dev.classvault.server.api;

import org.jspecify.annotations.NullMarked;

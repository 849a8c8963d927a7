/** Sockets, TLS and HTTP framing, with the limits on each connection. */
@NullMarked
package dev.classvault.server.transport;

import org.jspecify.annotations.NullMarked;

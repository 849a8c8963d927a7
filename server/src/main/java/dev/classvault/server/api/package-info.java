/** The HTTP endpoints and their replies, independent of sockets. */
@NullMarked
package dev.classvault.server.api;

import org.jspecify.annotations.NullMarked;

/** Reads the store off the event loop, and keeps its content in bounded caches. */
@NullMarked
package dev.classvault.server.content;

import org.jspecify.annotations.NullMarked;

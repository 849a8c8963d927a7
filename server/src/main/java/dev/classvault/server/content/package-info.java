/** What the store holds, read off the event loop and kept in bounded caches. */
@NullMarked
package dev.classvault.server.content;

import org.jspecify.annotations.NullMarked;

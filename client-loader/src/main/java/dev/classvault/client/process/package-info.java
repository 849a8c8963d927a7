/** Threads that stay out of the application's way. */
@NullMarked
package dev.classvault.client.process;

import org.jspecify.annotations.NullMarked;

/** What the client's streams share. */
@NullMarked
package dev.classvault.client.io;

import org.jspecify.annotations.NullMarked;

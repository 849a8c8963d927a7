/** The server as a whole: how to set it up, start it and stop it. It only reads its store. */
@NullMarked
package dev.classvault.server;

import org.jspecify.annotations.NullMarked;

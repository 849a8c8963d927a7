/** Turns an application into encrypted blocks, indexes and name tables. */
@NullMarked
package dev.classvault.tool.pack;

import org.jspecify.annotations.NullMarked;

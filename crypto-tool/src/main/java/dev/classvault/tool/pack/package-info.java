/** Turns an application into sealed blocks, indexes and name tables. */
@NullMarked
package dev.classvault.tool.pack;

import org.jspecify.annotations.NullMarked;

/** Turns an application into sealed blocks, indexes and name tables, and records a training run. */
@NullMarked
package dev.classvault.tool.pack;

import org.jspecify.annotations.NullMarked;

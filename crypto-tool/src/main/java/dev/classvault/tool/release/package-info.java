/** Publishes releases, updates channel pointers, and prunes obsolete releases. */
@NullMarked
package dev.classvault.tool.release;

import org.jspecify.annotations.NullMarked;

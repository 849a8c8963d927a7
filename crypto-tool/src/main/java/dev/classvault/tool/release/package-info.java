/** Publishing releases, moving channels between them, and removing those that nobody needs. */
@NullMarked
package dev.classvault.tool.release;

import org.jspecify.annotations.NullMarked;

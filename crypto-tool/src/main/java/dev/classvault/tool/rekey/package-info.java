/** Replacing the signing keys through the root key, with no change at any customer. */
@NullMarked
package dev.classvault.tool.rekey;

import org.jspecify.annotations.NullMarked;

/** Replaces the signing keys by means of the root key. Customers need no new files. */
@NullMarked
package dev.classvault.tool.rekey;

import org.jspecify.annotations.NullMarked;

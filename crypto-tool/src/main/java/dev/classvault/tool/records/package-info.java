/** The publisher's view of the store: every read is verified, and no counter may decrease. */
@NullMarked
package dev.classvault.tool.vault;

import org.jspecify.annotations.NullMarked;

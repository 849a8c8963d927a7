/** The publisher's view of the store: every read is verified, and no counter may decrease. */
@NullMarked
package dev.classvault.tool.records;

import org.jspecify.annotations.NullMarked;

/**
 * The store as the publisher sees it: nothing comes out of it unverified, and no counter goes back.
 */
@NullMarked
package dev.classvault.tool.vault;

import org.jspecify.annotations.NullMarked;

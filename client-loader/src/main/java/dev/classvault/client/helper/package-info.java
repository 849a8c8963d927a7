/**
 * The two processes that work for a launch: one makes its network connections, and one completes
 * the download and builds a CDS archive in the background.
 */
@NullMarked
package dev.classvault.client.helper;

import org.jspecify.annotations.NullMarked;

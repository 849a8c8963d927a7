/**
 * Writes what customers receive: launchers and offline bundles. Training runs start from such a
 * bundle.
 */
@NullMarked
package dev.classvault.tool.launcher;

import org.jspecify.annotations.NullMarked;

/**
 * What every job of the publisher runs on: whole-file writes, parallel loops and reports of
 * progress.
 */
@NullMarked
package dev.classvault.tool.work;

import org.jspecify.annotations.NullMarked;

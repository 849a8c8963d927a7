/** Utilities for the publisher's jobs: file operations, parallel loops and progress reports. */
@NullMarked
package dev.classvault.tool.work;

import org.jspecify.annotations.NullMarked;

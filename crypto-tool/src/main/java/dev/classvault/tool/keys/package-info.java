/**
 * The publisher's keys/ folder: its secret keys, and the state that detects a rolled-back store.
 */
@NullMarked
package dev.classvault.tool.keys;

import org.jspecify.annotations.NullMarked;

/**
 * The publisher's keys/ folder: its secrets, and what it remembers so that it need not trust the
 * store.
 */
@NullMarked
package dev.classvault.tool.keys;

import org.jspecify.annotations.NullMarked;

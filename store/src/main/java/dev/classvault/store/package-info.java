/** Objects by name: get, put if absent, compare and swap. Knows nothing of what they hold. */
@NullMarked
package dev.classvault.store;

import org.jspecify.annotations.NullMarked;

/** Where the cache lies, and how a file is replaced in one step. */
@NullMarked
package dev.classvault.common.files;

import org.jspecify.annotations.NullMarked;

/** The benchmarks' command line, and the list of groups. */
@NullMarked
package dev.classvault.benchmarks;

import org.jspecify.annotations.NullMarked;

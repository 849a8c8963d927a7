/** The benchmarks of packing and launching. */
@NullMarked
package dev.classvault.benchmarks.groups;

import org.jspecify.annotations.NullMarked;

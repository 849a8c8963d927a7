/** The applications that are timed, how each is run, and what its right outcome is. */
@NullMarked
package dev.classvault.benchmarks.workload;

import org.jspecify.annotations.NullMarked;

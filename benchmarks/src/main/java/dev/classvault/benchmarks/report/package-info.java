/** Samples, rows and the table that they are printed in. */
@NullMarked
package dev.classvault.benchmarks.report;

import org.jspecify.annotations.NullMarked;

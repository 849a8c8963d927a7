/** Main classes that run in a process of their own: baselines, and applications to pack. */
@NullMarked
package dev.classvault.benchmarks.programs;

import org.jspecify.annotations.NullMarked;

/** Simulates a slow network on loopback. */
@NullMarked
package dev.classvault.benchmarks.link;

import org.jspecify.annotations.NullMarked;

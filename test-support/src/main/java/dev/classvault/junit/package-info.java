/** A JUnit 5 extension that packs jars, serves them, and runs them protected. */
@NullMarked
package dev.classvault.junit;

import org.jspecify.annotations.NullMarked;

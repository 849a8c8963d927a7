/** The Maven goals: they find the project's jars, call the publisher, and log. */
@NullMarked
package dev.classvault.maven;

import org.jspecify.annotations.NullMarked;

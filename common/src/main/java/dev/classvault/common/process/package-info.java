/** Running a launcher as a child process, and the JVM options that it refuses. */
@NullMarked
package dev.classvault.common.process;

import org.jspecify.annotations.NullMarked;

/** How a launcher runs as a child: of the classvault command, or of another launcher. */
@NullMarked
package dev.classvault.proto.process;

import org.jspecify.annotations.NullMarked;

/** What client and server say to each other. docs/format.md has the paths. */
@NullMarked
package dev.classvault.proto.protocol;

import org.jspecify.annotations.NullMarked;

/** The HTTP interface between client and server: paths, content types and response bodies. */
@NullMarked
package dev.classvault.proto.protocol;

import org.jspecify.annotations.NullMarked;

/**
 * The runtime of the generated messages, on protobuf's coded streams, and the checks and size
 * limits that decoding applies.
 */
@NullMarked
package dev.classvault.proto.wire;

import org.jspecify.annotations.NullMarked;

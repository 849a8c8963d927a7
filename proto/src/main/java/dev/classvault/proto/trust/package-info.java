/** A client's verification of a launch response, and the state that it keeps of the result. */
@NullMarked
package dev.classvault.proto.trust;

import org.jspecify.annotations.NullMarked;

/** The signed records of a store, and the key list against which each of them is verified. */
@NullMarked
package dev.classvault.proto.signed;

import org.jspecify.annotations.NullMarked;

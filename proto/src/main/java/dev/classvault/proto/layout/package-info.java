/**
 * Names and limits: what may be called what, where it lies in a store, a bundle or a cache, and how
 * large it may be.
 */
@NullMarked
package dev.classvault.proto.layout;

import org.jspecify.annotations.NullMarked;

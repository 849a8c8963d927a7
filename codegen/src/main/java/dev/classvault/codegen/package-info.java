/**
 * A protoc plugin that generates a small Java class for each message. protoc's own Java output is
 * not fit for a launcher: its standard runtime takes tens of milliseconds to start and adds over a
 * megabyte, and its lite runtime calls {@code sun.misc.Unsafe}.
 */
@NullMarked
package dev.classvault.codegen;

import org.jspecify.annotations.NullMarked;

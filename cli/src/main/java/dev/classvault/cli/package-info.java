/**
 * The classvault command. Each sub-command parses, calls the publisher, the server or a launcher,
 * and prints.
 */
@NullMarked
package dev.classvault.cli;

import org.jspecify.annotations.NullMarked;

/** The server under load: beside nginx, and before a crowd with little memory. */
@NullMarked
package dev.classvault.benchmarks.server;

import org.jspecify.annotations.NullMarked;

/** Server benchmarks: throughput compared with nginx, and many clients with little memory. */
@NullMarked
package dev.classvault.benchmarks.server;

import org.jspecify.annotations.NullMarked;

/** What an operator sees: the access log and the metrics. */
@NullMarked
package dev.classvault.server.monitor;

import org.jspecify.annotations.NullMarked;

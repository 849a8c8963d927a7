/** Requests to a license's servers: retries and fail-over, and HTTPS through proxies. */
@NullMarked
package dev.classvault.client.transport;

import org.jspecify.annotations.NullMarked;

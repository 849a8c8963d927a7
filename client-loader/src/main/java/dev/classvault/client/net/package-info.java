/**
 * HTTP over a private TLS context, through proxies, to whichever of a license's servers answers.
 */
@NullMarked
package dev.classvault.client.net;

import org.jspecify.annotations.NullMarked;

/** The publisher's private certificate authority, and the server certificate that it issues. */
@NullMarked
package dev.classvault.tool.tls;

import org.jspecify.annotations.NullMarked;

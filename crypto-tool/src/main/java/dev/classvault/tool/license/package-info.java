/** Issuing, renewing and revoking licenses, and rotating the keys that they are granted. */
@NullMarked
package dev.classvault.tool.license;

import org.jspecify.annotations.NullMarked;

/**
 * The customer's license file, the token that derives from it, and the pin of the launcher that
 * accepts it.
 */
@NullMarked
package dev.classvault.proto.license;

import org.jspecify.annotations.NullMarked;

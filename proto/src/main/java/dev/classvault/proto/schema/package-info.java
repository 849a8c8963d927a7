/**
 * One class for each message of classvault.proto, which the module codegen generates at build time.
 */
@NullMarked
package dev.classvault.proto.schema;

import org.jspecify.annotations.NullMarked;

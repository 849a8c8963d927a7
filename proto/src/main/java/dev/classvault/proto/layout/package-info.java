/** The rules for names and ids, and the paths of objects in a store and in a launcher's folder. */
@NullMarked
package dev.classvault.proto.layout;

import org.jspecify.annotations.NullMarked;

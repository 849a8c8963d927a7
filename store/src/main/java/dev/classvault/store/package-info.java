/** Storage for named objects, with conditional writes. It does not interpret their content. */
@NullMarked
package dev.classvault.store;

import org.jspecify.annotations.NullMarked;

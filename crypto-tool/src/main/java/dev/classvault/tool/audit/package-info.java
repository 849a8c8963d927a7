/** Looking at a store without changing it: whether it is whole, and what a release holds. */
@NullMarked
package dev.classvault.tool.audit;

import org.jspecify.annotations.NullMarked;

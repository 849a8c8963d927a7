/** Read-only checks of a store: verifying its integrity, and inspecting a release. */
@NullMarked
package dev.classvault.tool.audit;

import org.jspecify.annotations.NullMarked;

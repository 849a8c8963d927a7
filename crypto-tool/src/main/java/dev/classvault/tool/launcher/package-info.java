/** What a customer is handed: the launcher's three files, and bundles that need no server. */
@NullMarked
package dev.classvault.tool.launcher;

import org.jspecify.annotations.NullMarked;

/**
 * What a customer is handed: the launcher's three files, and bundles that need no server. A
 * training run starts from such a bundle.
 */
@NullMarked
package dev.classvault.tool.launcher;

import org.jspecify.annotations.NullMarked;

/**
 * Reads jars, folders and Spring Boot archives into an ordered class path, as {@code java -jar}
 * would see it. Nothing here writes files or uses keys.
 */
@NullMarked
package dev.classvault.tool.input;

import org.jspecify.annotations.NullMarked;

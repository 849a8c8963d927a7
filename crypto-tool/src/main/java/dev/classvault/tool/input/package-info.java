/**
 * Reads jars, folders and Spring Boot archives into an ordered class path, as `java -jar` would see
 * it. Nothing here writes, or knows of keys.
 */
@NullMarked
package dev.classvault.tool.input;

import org.jspecify.annotations.NullMarked;

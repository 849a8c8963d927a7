/**
 * The publisher's API, which the command line, the Maven plugin and the JUnit extension all call.
 */
@NullMarked
package dev.classvault.tool;

import org.jspecify.annotations.NullMarked;

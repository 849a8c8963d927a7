/**
 * The publisher's front door, which the command line, the Maven plugin and test support all call.
 */
@NullMarked
package dev.classvault.tool;

import org.jspecify.annotations.NullMarked;

/**
 * The API for loading protected classes into a program of one's own. Every package below this one
 * is internal.
 */
@NullMarked
package dev.classvault.client;

import org.jspecify.annotations.NullMarked;

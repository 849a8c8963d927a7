/** The handler of {@code jar:} URLs. The JDK finds it by this package's name and its own. */
@NullMarked
package dev.classvault.client.view.jar;

import org.jspecify.annotations.NullMarked;

/** The launcher: from {@code java -jar NAME.jar} to the application's {@code main}. */
@NullMarked
package dev.classvault.client.launch;

import org.jspecify.annotations.NullMarked;

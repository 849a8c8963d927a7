/**
 * Class-data-sharing archives of the JDK's, the launcher's and public classes. No protected class
 * ever enters one.
 */
@NullMarked
package dev.classvault.client.cds;

import org.jspecify.annotations.NullMarked;

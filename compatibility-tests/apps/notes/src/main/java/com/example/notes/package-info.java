/**
 * A small web application on Spring Boot 2.7, whose launcher and scanner differ from later ones. It
 * lists the notes that it finds on its class path.
 */
@NullMarked
package com.example.notes;

import org.jspecify.annotations.NullMarked;

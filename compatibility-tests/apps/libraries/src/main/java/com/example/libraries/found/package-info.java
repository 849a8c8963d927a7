/** The classes that the scanners are meant to find. Nothing else names them. */
@NullMarked
package com.example.libraries.found;

import org.jspecify.annotations.NullMarked;

/** The parts that Camel and Weld are meant to discover. */
@NullMarked
package com.example.libraries.parts;

import org.jspecify.annotations.NullMarked;

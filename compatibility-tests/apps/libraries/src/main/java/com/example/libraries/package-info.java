/**
 * Puts libraries that look into the class path, or load native code, to work. Each check prints
 * what it found, because most of them fail by finding nothing.
 */
@NullMarked
package com.example.libraries;

import org.jspecify.annotations.NullMarked;

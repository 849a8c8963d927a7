/** Uses libraries that take the class path for files. */
@NullMarked
package com.example.files;

import org.jspecify.annotations.NullMarked;

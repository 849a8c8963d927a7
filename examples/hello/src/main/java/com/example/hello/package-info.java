/**
 * A small application to pack and launch: a few classes, a resource and a service. It knows nothing
 * of classvault and prints which class loader defined it.
 */
@NullMarked
package com.example.hello;

import org.jspecify.annotations.NullMarked;

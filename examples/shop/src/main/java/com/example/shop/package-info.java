/**
 * A web shop on Spring Boot, with the libraries and the weight of a real service. It knows nothing
 * of classvault. The same source builds on Boot 3 and on Boot 4.
 */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;

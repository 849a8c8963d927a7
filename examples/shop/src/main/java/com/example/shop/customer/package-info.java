/** Who buys: customers, and the validated form that registers one. */
@NullMarked
package com.example.shop.customer;

import org.jspecify.annotations.NullMarked;

/** What was bought: orders and their prices, and the JSON resource that places and shows them. */
@NullMarked
package com.example.shop.order;

import org.jspecify.annotations.NullMarked;

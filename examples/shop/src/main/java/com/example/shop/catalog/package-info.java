/** What the shop sells: categories and products, with the pages and the JSON that list them. */
@NullMarked
package com.example.shop.catalog;

import org.jspecify.annotations.NullMarked;

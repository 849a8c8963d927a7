/**
 * An executable Spring Boot WAR that renders a JSP. The page uses JSTL, a tag library from a jar,
 * and a class of the application.
 */
@NullMarked
package com.example.pages;

import org.jspecify.annotations.NullMarked;

package com.example.libraries.found;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A configuration, whose bytes Spring reads and which it then subclasses. */
@Configuration
public class Greetings {
  @Bean
  String greeting() {
    return "hello";
  }
}

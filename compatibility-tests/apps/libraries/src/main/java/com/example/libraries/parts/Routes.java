package com.example.libraries.parts;

import org.apache.camel.builder.RouteBuilder;

/** A route for Camel. */
public class Routes extends RouteBuilder {
  @Override
  public void configure() {
    from("direct:coded").routeId("coded").stop();
  }
}

package com.example.libraries.found;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** A JAX-RS resource. */
@Path("status")
public final class StatusResource {
  @GET
  public String status() {
    return "up";
  }
}

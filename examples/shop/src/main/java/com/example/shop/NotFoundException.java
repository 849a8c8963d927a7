package com.example.shop;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A request named a row that does not exist. */
public final class NotFoundException extends ResponseStatusException {
  private static final long serialVersionUID = 1;

  public NotFoundException(String kind, Object key) {
    super(HttpStatus.NOT_FOUND, "There is no " + kind + " " + key + ".");
  }
}

package com.example.libraries.found;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** An entity that no configuration lists. */
@Entity
public class Parcel {
  @Id long id;

  @Override
  public String toString() {
    return "parcel " + id;
  }
}

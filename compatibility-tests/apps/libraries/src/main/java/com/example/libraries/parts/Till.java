package com.example.libraries.parts;

import jakarta.enterprise.context.Dependent;

/** A bean for Weld. */
@Dependent
public class Till {}

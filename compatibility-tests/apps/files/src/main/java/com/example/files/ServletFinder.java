package com.example.files;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.Set;

/** Serves whatever Tomcat's scan has found. */
@HandlesTypes(ServletFinder.Wanted.class)
public final class ServletFinder implements ServletContainerInitializer {
  /** Marks a servlet. */
  public interface Wanted {}

  @Override
  public void onStartup(Set<Class<?>> found, ServletContext context) {
    for (Class<?> servlet : found) {
      context.addServlet("found", servlet.getName()).addMapping("/found");
    }
  }
}

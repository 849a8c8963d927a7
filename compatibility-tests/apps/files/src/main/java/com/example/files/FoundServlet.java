package com.example.files;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Nothing names it: Tomcat finds it by reading the classes of the jar. */
public final class FoundServlet extends HttpServlet implements ServletFinder.Wanted {
  private static final long serialVersionUID = 1;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.getWriter().print("found by a scan");
  }
}

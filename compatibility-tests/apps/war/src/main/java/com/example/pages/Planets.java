package com.example.pages;

import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** Feeds the page. The page also calls this class, so the JSP compiler has to read it. */
@Controller
public class Planets {
  public static List<String> inner() {
    return List.of("Mercury", "Venus", "Earth", "Mars");
  }

  @GetMapping("/")
  String page(Model model) {
    model.addAttribute("planets", inner());
    return "planets";
  }
}

package com.example.libraries;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Spring's wildcard and component scans. */
final class SpringScans {
  private SpringScans() {}

  /** Matches below a folder, at the top of a jar, in a library, and of one name in many jars. */
  static List<Integer> resources() throws IOException {
    var resolver = new PathMatchingResourcePatternResolver();
    List<Integer> counts = new ArrayList<>();
    for (String pattern :
        List.of(
            "db/**/*.sql",
            "top-*.txt",
            "META-INF/resources/webjars/jquery/*/*.min.js",
            "META-INF/services/java.sql.Driver")) {
      counts.add(resolver.getResources("classpath*:" + pattern).length);
    }
    return counts;
  }

  static List<String> components() {
    try (var context = new AnnotationConfigApplicationContext(Checks.SCANNED)) {
      return List.copyOf(context.getBeansOfType(CharSequence.class).keySet());
    }
  }
}

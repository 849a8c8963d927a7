package dev.classvault.compatibility;

import static java.util.Map.entry;

import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The checks of {@link Program#LIBRARIES}, and what each finds when it works. */
final class Checks {
  static final Map<String, String> SCANS =
      Map.ofEntries(
          entry("spring-resources", "[4, 2, 2, 2]"),
          entry("spring-components", "[greeting]"),
          entry("hibernate", "1 entity, rows [parcel 7]"),
          entry("flyway", "2"),
          entry("liquibase", "[db/changes/1.sql, db/changes/2.sql]"),
          entry("mybatis", "4 aliases, parcel is Parcel"),
          entry("jdbc-drivers", "[org.h2.Driver, org.sqlite.JDBC]"),
          entry("log4j", "[Console, JsonTemplateLayout, Stamp]"),
          entry("classgraph", "[Parcel], URL gives cafe"),
          entry("reflections", "[[Parcel], [Parcel]]"),
          entry("jersey", "[StatusResource]"),
          entry("webjars", "{jquery=3.7.1}, META-INF/resources/webjars/jquery/3.7.1/jquery.min.js"),
          entry("jar-file-system", "7 files, 87533 characters"),
          entry("camel", "[coded, written]"),
          entry("micronaut", "[StringBuilder]"),
          entry("jetty", "- route:"),
          entry("helidon", "A served note, status 404, <p>The guide</p>"),
          entry("grizzly", "A served note, status 404, <p>The guide</p>"),
          entry("guava", "[5, 10]"),
          entry("weld", "true"),
          entry("jdk-handler", "two"),
          entry("archunit", "Parcel"),
          entry("child-loader", "Parcel one"));

  private Checks() {}

  /**
   * Each check's result by its name. They run in alphabetical order, which matters once: Liquibase
   * leaves jars mounted, so that "jar-file-system" could not mount one after it.
   */
  static Map<String, String> run(Command command, Collection<String> names) throws IOException {
    Outcome outcome = command.args(names.stream().sorted().toArray(String[]::new)).run();
    Map<String, String> results = new HashMap<>();
    for (String line : outcome.success().lines().toList()) {
      String[] parts = line.split(": ", 2);
      if (names.contains(parts[0])) {
        results.put(parts[0], parts[1]);
      }
    }
    return results;
  }
}

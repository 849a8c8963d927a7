package com.example.libraries;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Runs the checks named as arguments and prints "name: result" for each. */
public final class Checks {
  /** The package that every class scanner is pointed at. */
  static final String SCANNED = "com.example.libraries.found";

  private static final Map<String, Callable<Object>> ALL =
      Map.ofEntries(
          entry("spring-resources", () -> SpringScans.resources()),
          entry("spring-components", () -> SpringScans.components()),
          entry("hibernate", () -> Databases.hibernate()),
          entry("flyway", () -> Databases.flyway()),
          entry("liquibase", () -> Databases.liquibase()),
          entry("mybatis", () -> Databases.myBatis()),
          entry("jdbc-drivers", () -> Databases.drivers()),
          entry("log4j", () -> ClassScans.log4j()),
          entry("classgraph", () -> ClassScans.classGraph()),
          entry("reflections", () -> ClassScans.reflections()),
          entry("jersey", () -> ClassScans.jersey()),
          entry("webjars", () -> ResourceScans.webJars()),
          entry("jar-file-system", () -> ResourceScans.zipFileSystem()),
          entry("child-loader", () -> ResourceScans.childLoader()),
          entry("jdk-handler", () -> ResourceScans.throughJdkHandler()),
          entry("camel", () -> Containers.camel()),
          entry("micronaut", () -> Containers.micronaut()),
          entry("weld", () -> Containers.weld()),
          entry("jetty", () -> StaticContent.jetty()),
          entry("helidon", () -> StaticContent.helidon()),
          entry("grizzly", () -> StaticContent.grizzly()),
          entry("archunit", () -> ClassScans.archUnit()),
          entry("guava", () -> ResourceScans.guava()),
          entry("sqlite", () -> NativeCalls.sqlite()),
          entry("lazysodium", () -> NativeCalls.lazysodium()),
          entry("javafx", () -> NativeCalls.javaFx()),
          entry("jce", () -> FirstProvider.encrypt()),
          entry("jce-jar", () -> FirstProvider.jarDigest()));

  private Checks() {}

  public static void main(String[] names) {
    for (String name : names) {
      System.out.println(name + ": " + outcome(Objects.requireNonNull(ALL.get(name), name)));
    }
  }

  /** One library's failure is its result, so that it does not hide the results of the others. */
  private static Object outcome(Callable<Object> check) {
    try {
      return check.call();
    } catch (Exception | LinkageError e) {
      return "failed with " + e;
    }
  }
}

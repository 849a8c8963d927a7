<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>two-modules</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <!-- Another group, so that only its being in the reactor protects it. -->
  <groupId>org.example</groupId>
  <artifactId>rules</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>@slf4j.version@</version>
    </dependency>
  </dependencies>
</project>

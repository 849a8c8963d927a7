<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-test-support</artifactId>
  <description>A JUnit 5 extension that packs jars, serves them and runs them protected.</description>

  <properties>
    <module.name>dev.classvault.junit</module.name>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-crypto-tool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-client-loader</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

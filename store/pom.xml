<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-store</artifactId>
  <description>Objects by name, in a directory or on S3.</description>

  <dependencies>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-proto</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

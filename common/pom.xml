<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-common</artifactId>
  <description>What every module needs beside the format: failures, files and child processes.</description>

  <properties>
    <module.name>dev.classvault.common</module.name>
    <library.skip>false</library.skip>
  </properties>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-fuzz</artifactId>
  <description>Jazzer targets for the parsers. Each lies in its parser's package.</description>

  <properties>
    <fuzz.time>3m</fuzz.time>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-client-loader</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>**/*Fuzz.java</include>
          </includes>
          <!-- Jazzer fuzzes one target in a JVM. -->
          <reuseForks>false</reuseForks>
          <workingDirectory>${project.build.directory}</workingDirectory>
          <environmentVariables>
            <JAZZER_FUZZ>1</JAZZER_FUZZ>
          </environmentVariables>
          <systemPropertyVariables>
            <jazzer.max_duration>${fuzz.time}</jazzer.max_duration>
            <jazzer.instrument>dev.classvault.**,com.google.protobuf.**,io.netty.handler.codec.http.**</jazzer.instrument>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-boot-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../examples/boot-parent/pom.xml</relativePath>
  </parent>
  <artifactId>classvault-test-app-notes</artifactId>
  <packaging>pom</packaging>
  <description>A small web application: one source tree, built on Spring Boot 2.7 and on Jetty.</description>

  <modules>
    <module>boot2</module>
    <module>jetty</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>jquery</artifactId>
      <version>3.7.1</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>notes</finalName>
    <sourceDirectory>${project.basedir}/../src/main/java</sourceDirectory>
    <resources>
      <resource>
        <directory>${project.basedir}/../src/main/resources</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Implementation-Title>Notes</Implementation-Title>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/main/java/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

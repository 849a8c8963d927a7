<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project that takes the plugin, the API and the extension from a repository. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>sdk</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <!-- As most users' projects do, it dictates the versions of Netty, SLF4J, Caffeine and JUnit. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>3.5.16</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-client-loader</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-test-support</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>dev.classvault</groupId>
        <artifactId>classvault-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>pack</goal>
            </goals>
            <configuration>
              <library>true</library>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

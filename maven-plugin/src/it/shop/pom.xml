<?xml version="1.0" encoding="UTF-8"?>
<!-- The shop example on Spring Boot 4, with the plugin. Paths start from the copy in target/it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-example-shop</artifactId>
    <version>@project.version@</version>
    <relativePath>../../../../examples/shop/pom.xml</relativePath>
  </parent>
  <artifactId>shop</artifactId>

  <properties>
    <boot.version>4.2.0</boot.version>
    <example>${project.basedir}/../../../../examples/shop</example>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${example}/src/main/java</sourceDirectory>
    <resources>
      <resource>
        <directory>${example}/src/main/resources</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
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
              <goal>launcher</goal>
            </goals>
            <configuration>
              <publicLibraries>true</publicLibraries>
              <jvmOptions>
                <jvmOption>-Dspring.context.exit=onRefresh</jvmOption>
              </jvmOptions>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

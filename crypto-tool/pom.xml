<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-crypto-tool</artifactId>
  <description>The publisher: reads jars, packs them, and keeps keys, licenses and releases.</description>

  <properties>
    <module.name>dev.classvault.tool</module.name>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.10.1</version>
    </dependency>
    <!-- Only for NestedJarFile. A jar that bundles this must leave out its META-INF/services. -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-loader</artifactId>
      <version>4.2.0</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-proto</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Carried as a resource, from which launchers are made. No code here uses its classes. -->
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-client-loader</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>client</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>dev.classvault</groupId>
                  <artifactId>classvault-client-loader</artifactId>
                  <overWrite>true</overWrite>
                  <outputDirectory>${project.build.outputDirectory}/dev/classvault/tool/launcher</outputDirectory>
                  <destFileName>client.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

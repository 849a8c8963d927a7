<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-benchmarks</artifactId>
  <description>Times the product beside its baselines. The build compiles it, and benchmarks/run runs it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <!-- At run time, all of these come from the command's jar. -->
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
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The programs that are timed. -->
    <profile>
      <id>benchmark-inputs</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/inputs</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <overWriteReleases>true</overWriteReleases>
                  <overWriteSnapshots>true</overWriteSnapshots>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.openapitools</groupId>
                      <artifactId>openapi-generator-cli</artifactId>
                      <version>7.27.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.groovy</groupId>
                      <artifactId>groovy</artifactId>
                      <version>5.1.3</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.eclipse.jdt</groupId>
                      <artifactId>ecj</artifactId>
                      <version>3.46.100</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>dev.classvault</groupId>
                      <artifactId>classvault-client-loader</artifactId>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

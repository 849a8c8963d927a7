<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.classvault</groupId>
    <artifactId>classvault-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>classvault-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <description>Maven goals that pack a project and write its launcher.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <maven.api.version>3.9.11</maven.api.version>
    <plugin.tools.version>3.16.0</plugin.tools.version>
    <invoker.skip>${maven.test.skip}</invoker.skip>
    <invoker.test>sdk,two-modules,${matrix.project},${s3.project}</invoker.test>
    <matrix.project>!shop</matrix.project>
    <s3.project>!s3</s3.project>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-crypto-tool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- So that the test projects find it in their repository. -->
    <dependency>
      <groupId>dev.classvault</groupId>
      <artifactId>classvault-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin.tools.version}</version>
        <configuration>
          <goalPrefix>classvault</goalPrefix>
          <requiredJavaVersion>17</requiredJavaVersion>
        </configuration>
      </plugin>
      <!-- One jar: Maven would otherwise read some 50 poms and check Bouncy Castle's signature in every build. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>%regex[META-INF/(?!services/|maven/plugin.xml|.*NOTICE|.*LICENSE).*]</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY.txt</resource>
                  <file>${project.basedir}/../cli/src/main/assembly/THIRD-PARTY.txt</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.10.1</version>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <skipInstallation>${invoker.skip}</skipInstallation>
          <scope>test</scope>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <addTestClassPath>true</addTestClassPath>
          <preBuildHookScript>prebuild</preBuildHookScript>
          <postBuildHookScript>verify</postBuildHookScript>
          <mavenOpts>-XX:TieredStopAtLevel=1</mavenOpts>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <goals>
            <goal>verify</goal>
          </goals>
          <scriptVariables>
            <endpoint>${s3.endpoint}</endpoint>
            <bucket>${s3.bucket}</bucket>
            <accessKey>${s3.accessKey}</accessKey>
            <secretKey>${s3.secretKey}</secretKey>
          </scriptVariables>
          <environmentVariables>
            <CLASSVAULT_HOME>${project.build.directory}/it/home</CLASSVAULT_HOME>
            <CLASSVAULT_STORE>${project.build.directory}/it/home/store</CLASSVAULT_STORE>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>skip-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
        </property>
      </activation>
      <properties>
        <invoker.skip>true</invoker.skip>
      </properties>
    </profile>
    <!-- Adds the Spring Boot example. -->
    <profile>
      <id>matrix</id>
      <properties>
        <matrix.project>shop</matrix.project>
      </properties>
    </profile>
    <!-- Needs the S3 server that `.ci/seaweedfs start` starts. -->
    <profile>
      <id>s3</id>
      <properties>
        <s3.project>s3</s3.project>
      </properties>
    </profile>
  </profiles>
</project>

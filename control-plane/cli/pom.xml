<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock-build</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../build</relativePath>
  </parent>

  <artifactId>airdock-cli</artifactId>
  <description>The command line: a client of the API, and up and down.</description>

  <dependencies>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-processes</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <properties>
    <airdock.program>cli</airdock.program>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>

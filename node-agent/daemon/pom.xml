<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock-build</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../build</relativePath>
  </parent>

  <artifactId>airdock-daemon</artifactId>
  <description>The agent on each node: supervises the engines, probes them and runs tasks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-processes</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-archive</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <airdock.program>agent</airdock.program>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock-build</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../build</relativePath>
  </parent>

  <artifactId>airdock-server</artifactId>
  <description>The control plane.</description>

  <dependencies>
    <dependency>
      <groupId>dev.airdock</groupId>
      <artifactId>airdock-api</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <airdock.program>server</airdock.program>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>

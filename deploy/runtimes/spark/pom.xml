<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock-runtimes</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>..</relativePath>
  </parent>

  <artifactId>airdock-runtime-spark</artifactId>
  <packaging>pom</packaging>
  <description>The spark runtime.</description>
</project>

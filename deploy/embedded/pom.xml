<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>airdock-embedded</artifactId>
  <packaging>pom</packaging>
  <description>The PostgreSQL and S3 servers that `airdock up` runs.</description>
</project>

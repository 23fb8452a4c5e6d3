<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.airdock</groupId>
    <artifactId>airdock-build</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../build</relativePath>
  </parent>

  <artifactId>airdock-system-tests</artifactId>
  <description>Whole-system tests on real engines.</description>
</project>

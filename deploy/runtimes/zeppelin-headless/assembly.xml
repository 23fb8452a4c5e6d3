<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>zeppelin-headless</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <!-- The server. The Markdown interpreter is among its libraries, and runs from here too. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <excludes>
        <exclude>dev.airdock:airdock-spark-interpreter</exclude>
      </excludes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>interpreter/spark</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>dev.airdock:airdock-spark-interpreter</include>
      </includes>
    </dependencySet>
  </dependencySets>
  <fileSets>
    <fileSet>
      <directory>home</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.idlebench</groupId>
    <artifactId>idlebench-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>idlebench-examples</artifactId>
  <description>Short programs that use the library, and its tests on real sockets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-idle-connections</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.idlebench</groupId>
    <artifactId>idlebench-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>idlebench-wheel-bucket</artifactId>
  <description>Idle timers in a ring of buckets.</description>

  <properties>
    <mutation.skip>false</mutation.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-wheel-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

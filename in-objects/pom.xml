<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.idlebench</groupId>
    <artifactId>idlebench-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>idlebench-in-objects</artifactId>
  <description>Timers held in a server's connection objects, as the harness races them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-idle-connections</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-peers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.idlebench</groupId>
      <artifactId>idlebench-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jol</groupId>
      <artifactId>jol-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <jol.skipDynamicAttach>true</jol.skipDynamicAttach>
            <jol.skipHotspotSAAttach>true</jol.skipHotspotSAAttach>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

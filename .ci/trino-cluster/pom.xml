<?xml version="1.0" encoding="UTF-8"?>
<!-- Trino needs Java 25, so its launcher is built apart from Penstock, by .ci/trino. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.penstock</groupId>
  <artifactId>trino-cluster</artifactId>
  <version>0</version>

  <properties>
    <trino.version>483</trino.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-testing</artifactId>
      <version>${trino.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-memory</artifactId>
      <version>${trino.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-iceberg</artifactId>
      <version>${trino.version}</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.penstock</groupId>
    <artifactId>penstock</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>penstock-cli</artifactId>
  <description>The penstock command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.penstock</groupId>
      <artifactId>penstock-dialects</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.2</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.penstock</groupId>
      <artifactId>penstock-test-data</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <archive.format>tar.gz</archive.format>
    <archive.name>penstock-${project.version}</archive.name>
  </properties>

  <build>
    <plugins>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin><artifactId>maven-javadoc-plugin</artifactId></plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest><addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <descriptors><descriptor>src/main/assembly.xml</descriptor></descriptors>
          <formats><format>${archive.format}</format></formats>
          <finalName>${archive.name}</finalName>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution><phase>package</phase><goals><goal>single</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- ./penstock runs what the archive would hold, unpacked. -->
    <profile>
      <id>launcher</id>
      <activation><property><name>launcher</name></property></activation>
      <properties>
        <archive.format>dir</archive.format>
        <archive.name>dist</archive.name>
      </properties>
    </profile>
  </profiles>
</project>

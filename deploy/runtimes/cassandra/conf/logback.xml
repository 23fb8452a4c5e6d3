<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="stdout" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{ISO8601} %-5level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- These report every flush, file and connection, which buries the state of the ring. -->
  <logger name="org.apache.cassandra.db.ColumnFamilyStore" level="WARN"/>
  <logger name="org.apache.cassandra.db.Keyspace" level="WARN"/>
  <logger name="org.apache.cassandra.db.SystemKeyspaceMigrator41" level="WARN"/>
  <logger name="org.apache.cassandra.db.lifecycle" level="WARN"/>
  <logger name="org.apache.cassandra.db.memtable.Flushing" level="WARN"/>
  <logger name="org.apache.cassandra.io.sstable" level="WARN"/>
  <logger name="org.apache.cassandra.net.InboundConnectionInitiator" level="WARN"/>
  <root level="INFO">
    <appender-ref ref="stdout"/>
  </root>
</configuration>

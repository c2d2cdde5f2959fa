<?xml version="1.0"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>mapreduce.map.memory.mb</name><value>2048</value></property>
  <property><name>mapreduce.reduce.java.opts</name><value>-Xmx2400m -Dkey=hunter2</value></property>
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>1024</value></property>
</configuration>

# yaml-language-server: $schema=../docs/spec.schema.json
# Three nodes that run everything, and two spot nodes that add Spark executors.
name: analytics
provider: ec2
region: us-east-1
nodeGroups:
  - name: main
    instanceType: r4.xlarge
    count: 3
    disk: 3200GB
    services: [cassandra, spark, zeppelin]
  - name: burst
    instanceType: r7g.2xlarge
    count: 2
    services: [spark]
    spot: true
backup:
  schedule: "0 2 * * *"
  timeZone: UTC

# yaml-language-server: $schema=../docs/spec.schema.json
# Three nodes on this machine, with 4.5 GiB each. One node (count: 1) also holds everything.
name: sandbox
provider: local
nodeGroups:
  - name: main
    instanceType: local.small
    count: 3

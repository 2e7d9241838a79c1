apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2025-02-02T12:00:00Z'
  labels:
    node-role.kubernetes.io/master: ''
  name: master-1
  resourceVersion: '7'
spec: {}
status:
  conditions:
  - lastTransitionTime: '2025-02-26T06:00:00Z'
    status: 'True'
    type: Ready

apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2025-02-02T12:00:00Z'
  name: worker-0
  resourceVersion: '7'
spec: {}
status:
  conditions:
  - lastTransitionTime: '2025-03-04T10:30:00Z'
    status: Unknown
    type: Ready

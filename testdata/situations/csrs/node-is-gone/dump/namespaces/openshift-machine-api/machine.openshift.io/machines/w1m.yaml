apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: worker
  name: w1m
  namespace: openshift-machine-api
spec:
  providerID: x:///w1m
status:
  addresses:
  - address: 10.0.0.5
    type: InternalIP
  - address: w1
    type: InternalDNS
  - address: w1
    type: Hostname
  nodeRef:
    kind: Node
    name: w1
  phase: Running

apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: worker
  name: w2m
  namespace: openshift-machine-api
spec:
  providerID: x:///w2m
status:
  addresses:
  - address: 10.0.0.6
    type: InternalIP
  - address: w2
    type: InternalDNS
  - address: w2
    type: Hostname
  nodeRef:
    kind: Node
    name: w2
  phase: Running

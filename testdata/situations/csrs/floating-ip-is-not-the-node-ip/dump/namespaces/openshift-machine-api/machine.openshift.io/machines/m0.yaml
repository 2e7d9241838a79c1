apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: master
  name: m0
  namespace: openshift-machine-api
spec:
  providerID: x:///m0
status:
  addresses:
  - address: 10.0.9.9
    type: InternalIP
  - address: m0
    type: InternalDNS
  nodeRef:
    kind: Node
    name: m0
  phase: Running

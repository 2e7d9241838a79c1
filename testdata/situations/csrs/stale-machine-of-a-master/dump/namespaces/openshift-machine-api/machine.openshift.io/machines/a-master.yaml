apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: master
  name: a-master
  namespace: openshift-machine-api
spec:
  providerID: x:///a-master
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

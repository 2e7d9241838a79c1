apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2025-03-01T11:40:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: master
  name: b-master
  namespace: openshift-machine-api
spec:
  providerID: x:///b-master
status:
  addresses:
  - address: 10.0.0.5
    type: InternalIP
  - address: w1
    type: InternalDNS
  - address: w1
    type: Hostname
  phase: Provisioned

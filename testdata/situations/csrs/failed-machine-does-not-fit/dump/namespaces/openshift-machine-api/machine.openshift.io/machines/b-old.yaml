apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2024-12-29T00:00:00Z'
  labels:
    machine.openshift.io/cluster-api-machine-role: worker
  name: b-old
  namespace: openshift-machine-api
spec:
  providerID: x:///b-old
status:
  addresses:
  - address: 10.0.0.5
    type: InternalIP
  - address: w1
    type: InternalDNS
  - address: w1
    type: Hostname
  phase: Failed

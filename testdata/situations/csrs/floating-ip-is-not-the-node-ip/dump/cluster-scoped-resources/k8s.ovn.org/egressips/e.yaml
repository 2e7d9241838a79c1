apiVersion: k8s.ovn.org/v1
kind: EgressIP
metadata:
  name: e
spec:
  egressIPs:
  - 10.0.0.99

apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  creationTimestamp: '2025-02-02T12:00:00Z'
  name: kube-apiserver
  resourceVersion: '7'
status:
  conditions:
  - lastTransitionTime: '2025-03-02T12:00:00Z'
    message: ''
    status: 'False'
    type: Degraded

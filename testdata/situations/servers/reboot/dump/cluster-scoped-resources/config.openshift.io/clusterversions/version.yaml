apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  creationTimestamp: '2025-02-02T12:00:00Z'
  name: version
  resourceVersion: '7'
spec:
  clusterID: one
status:
  desired:
    version: 4.18.3
  history:
  - state: Completed
    version: 4.18.3

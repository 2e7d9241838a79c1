apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  creationTimestamp: '2025-01-18T20:00:00Z'
  name: version
spec:
  clusterID: a
status:
  desired:
    version: 4.16.10
  history:
  - completionTime: '2025-01-19T12:40:00Z'
    startedTime: '2025-01-18T20:00:00Z'
    state: Completed
    version: 4.16.10

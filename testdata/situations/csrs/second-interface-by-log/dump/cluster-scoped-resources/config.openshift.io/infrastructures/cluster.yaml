apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  name: cluster
status:
  platform: AWS
  platformStatus:
    type: AWS

apiVersion: v1
count: 1
involvedObject:
  kind: Pod
  name: kube-apiserver-4d49d846d4-dknnb
  namespace: clusters-demo
kind: Event
lastTimestamp: '2024-03-22T09:22:51Z'
message: 'MountVolume.SetUp failed for volume "server-crt" : secret "kas-server-crt"
  not found'
metadata:
  creationTimestamp: '2024-03-22T09:22:51Z'
  name: kube-apiserver-4d49d846d4-dknnb.a
  namespace: clusters-demo
reason: FailedMount
type: Warning

apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    kubernetes.io/os: linux
    node-role.kubernetes.io/master: ''
  name: m0
spec: {}
status:
  addresses:
  - address: 10.0.9.9
    type: InternalIP
  - address: m0
    type: Hostname
  conditions:
  - lastHeartbeatTime: '2025-03-01T11:59:00Z'
    lastTransitionTime: '2025-01-25T18:40:00Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready

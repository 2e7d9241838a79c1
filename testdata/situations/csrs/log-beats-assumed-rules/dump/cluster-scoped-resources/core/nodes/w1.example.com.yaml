apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2025-01-25T18:40:00Z'
  labels:
    kubernetes.io/os: linux
    node-role.kubernetes.io/worker: ''
  name: w1.example.com
spec: {}
status:
  addresses:
  - address: 10.0.0.5
    type: InternalIP
  - address: w1.example.com
    type: Hostname
  conditions:
  - lastHeartbeatTime: '2025-03-01T11:59:00Z'
    lastTransitionTime: '2025-01-25T18:40:00Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready

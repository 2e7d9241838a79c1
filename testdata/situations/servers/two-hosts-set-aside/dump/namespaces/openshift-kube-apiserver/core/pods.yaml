apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-02-02T12:00:00Z'
    labels:
      revision: '7'
    name: kube-apiserver-master-0
    namespace: openshift-kube-apiserver
    resourceVersion: '7'
  spec:
    containers:
    - name: kube-apiserver
    nodeName: master-0
  status:
    conditions:
    - status: 'True'
      type: Ready
    containerStatuses:
    - name: kube-apiserver
      ready: true
      state:
        running:
          startedAt: '2025-03-03T12:00:00Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-02-02T12:00:00Z'
    labels:
      revision: '7'
    name: kube-apiserver-master-1
    namespace: openshift-kube-apiserver
    resourceVersion: '7'
  spec:
    containers:
    - name: kube-apiserver
    nodeName: master-1
  status:
    conditions:
    - status: 'True'
      type: Ready
    containerStatuses:
    - name: kube-apiserver
      ready: true
      state:
        running:
          startedAt: '2025-03-03T12:00:00Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-02-02T12:00:00Z'
    labels:
      revision: '7'
    name: kube-apiserver-master-2
    namespace: openshift-kube-apiserver
    resourceVersion: '7'
  spec:
    containers:
    - name: kube-apiserver
    nodeName: master-2
  status:
    conditions:
    - status: 'True'
      type: Ready
    containerStatuses:
    - name: kube-apiserver
      ready: true
      state:
        running:
          startedAt: '2025-03-03T12:00:00Z'
    phase: Running
kind: PodList

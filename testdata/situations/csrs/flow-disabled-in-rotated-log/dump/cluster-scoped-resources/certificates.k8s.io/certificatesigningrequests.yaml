apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T10:40:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:openshift-machine-config-operator
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIck1JR1NBZ0VBTURBeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVYTUJVR0ExVUVBd3dPYzNsegpkR1Z0T201dlpHVTZkekV3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNiVTA3MXE5eFVNcXpECkdveVdzYlBTQWwzN25HVE82Vkx5YkV5MDdVUDBFaHkreVpkYTRNcEYwNjNNNVVGZWVlMlNXa0UzUVdLaFE0VjcKY1VMS3dodDlvQUF3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnY25DZHVMUXpDbk1oeFZrYTArSjFHdzdVR0dXUApxd2V1TkRQdnV4MGt5d1VDSVFDWXN2anhsQTQzUEVqMjQwR0FYc0NNRkdSWmZLRXYwWXdoR2RpeW8yNG5WZz09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    signerName: kubernetes.io/kube-apiserver-client-kubelet
    usages:
    - digital signature
    - client auth
    username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T02:00:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIck1JR1NBZ0VBTURBeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVYTUJVR0ExVUVBd3dPYzNsegpkR1Z0T201dlpHVTZkekV3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVRrN2xZbXZIemNSWXk1CkhLNS9kS1RCT21sN1hIM1VmMGF6cEx6TWF2SG5XTjNVS1MrcCtRbHBUT3lhM0J3ellsa3dPNHhHbjlVSEoxMmQKRzdFOUZya0NvQUF3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUloQUxzZW5uNWkyZGRlS0VrMUFoazFwMmlKU0RjRgppdEhmSG5ITmpaS3drRDlwQWlCek1rSk9XbWpic21iREN1Y1ErZWhJYThkV2hHaTE2UEV3THRSd2NjUEd5Zz09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    signerName: kubernetes.io/kube-apiserver-client-kubelet
    usages:
    - digital signature
    - client auth
    username: system:node:w1
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

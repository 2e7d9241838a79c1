apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:50:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:openshift-machine-config-operator
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeU1JR1pBZ0VBTURjeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVlTUJ3R0ExVUVBd3dWYzNsegpkR1Z0T201dlpHVTZkMjl5YTJWeUxURXdNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUU1TzVXCkpyeDgzRVdNdVJ5dWYzU2t3VHBwZTF4OTFIOUdzNlM4ekdyeDUxamQxQ2t2cWZrSmFVenNtdHdjTTJKWk1EdU0KUnAvVkJ5ZGRuUnV4UFJhNUFxQUFNQW9HQ0NxR1NNNDlCQU1DQTBnQU1FVUNJRWZZZG1wSDgyNUVFbldKSFlTbQpnWkQ0VWZCS0R6c0lJMzRhbzJyUWhRd0xBaUVBOUM4TXZucG9BM0paT1NHODRUZWc1UEdrY0lmc1E3OXRlaTRPCmZZa1lDdDQ9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    signerName: kubernetes.io/kube-apiserver-client-kubelet
    usages:
    - digital signature
    - client auth
    username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

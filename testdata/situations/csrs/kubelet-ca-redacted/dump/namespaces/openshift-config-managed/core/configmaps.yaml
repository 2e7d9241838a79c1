apiVersion: v1
items:
- apiVersion: v1
  data:
    ca-bundle.crt: REDACTED
  kind: ConfigMap
  metadata:
    name: csr-controller-ca
    namespace: openshift-config-managed
kind: List
metadata:
  resourceVersion: ''

apiVersion: v1
items: []
kind: List
metadata:
  resourceVersion: ""
Error from server (Forbidden): certificatesigningrequests.certificates.k8s.io is forbidden: User "dana" cannot list resource "certificatesigningrequests" in API group "certificates.k8s.io" at the cluster scope

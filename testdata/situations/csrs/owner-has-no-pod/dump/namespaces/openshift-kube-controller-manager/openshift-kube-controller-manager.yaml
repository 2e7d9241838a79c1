apiVersion: v1
kind: Namespace
metadata:
  name: openshift-kube-controller-manager

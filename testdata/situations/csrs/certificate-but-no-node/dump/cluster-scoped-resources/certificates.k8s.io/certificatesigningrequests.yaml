apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:05:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:openshift-machine-config-operator
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIc01JR1NBZ0VBTURBeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVYTUJVR0ExVUVBd3dPYzNsegpkR1Z0T201dlpHVTZkekV3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNiVTA3MXE5eFVNcXpECkdveVdzYlBTQWwzN25HVE82Vkx5YkV5MDdVUDBFaHkreVpkYTRNcEYwNjNNNVVGZWVlMlNXa0UzUVdLaFE0VjcKY1VMS3dodDlvQUF3Q2dZSUtvWkl6ajBFQXdJRFNRQXdSZ0loQU9Vd1l1U0wyTkQvS204YkFCSEV6MTR5V0dCMQozVUdodHBmVnZyVW9lSVJRQWlFQTRpUGtOL0tHSUhnRFFvRndIMm5YZzJqZ21mNlpmRXBiSHpGNS81VFVsT1E9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    signerName: kubernetes.io/kube-apiserver-client-kubelet
    usages:
    - digital signature
    - client auth
    username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  status:
    certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJLVENCMEtBREFnRUNBZ0VGTUFvR0NDcUdTTTQ5QkFNQ01BMHhDekFKQmdOVkJBTU1BbU5oTUI0WERUSTEKTURNd01URXhNREF3TUZvWERUSTFNRE15TVRFeU1EQXdNRm93TURFVk1CTUdBMVVFQ2d3TWMzbHpkR1Z0T201dgpaR1Z6TVJjd0ZRWURWUVFEREE1emVYTjBaVzA2Ym05a1pUcDNNVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5CkF3RUhBMElBQkp0VFR2V3IzRlF5ck1NYWpKYXhzOUlDWGZ1Y1pNN3BVdkpzVExUdFEvUVNITDdKbDFyZ3lrWFQKcmN6bFFWNTU3WkphUVRkQllxRkRoWHR4UXNyQ0czMHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWdhN2tXcmJYSQplMjlobU04eEhiUkpHNU9ma0h3WFh0aVVDUVN3Q2hYRkkrd0NJUURFR0pqZlloSWh6RmpETFhNeGg5eXNjVTdEClZtRklQTTE0R1ZtWkVjcSs4dz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
    conditions:
    - lastTransitionTime: '2025-03-01T11:05:00Z'
      lastUpdateTime: '2025-03-01T11:05:00Z'
      message: by admin
      reason: X
      status: 'True'
      type: Approved
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

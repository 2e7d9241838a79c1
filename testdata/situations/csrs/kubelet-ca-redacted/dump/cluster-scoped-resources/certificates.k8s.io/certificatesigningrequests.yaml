apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:00:00Z'
    name: csr-old01
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVqQ0J1QUlCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFbTFOTzlhdmNWREtzCnd4cU1sckd6MGdKZCs1eGt6dWxTOG14TXRPMUQ5QkljdnNtWFd1REtSZE90ek9WQlhubnRrbHBCTjBGaW9VT0YKZTNGQ3lzSWJmYUFtTUNRR0NTcUdTSWIzRFFFSkRqRVhNQlV3RXdZRFZSMFJCQXd3Q29JQ2R6R0hCQW9BQUFVdwpDZ1lJS29aSXpqMEVBd0lEU1FBd1JnSWhBTlNOOHd4UnhKeGZwZU52Y0lFeDFJSGoxWm56UHpYajNXbUROS1JMCjByc0FBaUVBdVRsdkdTM3pmMzlRMzdBY3FWajRCbDlhdks5VVkxVzFuQk1rWUN0RjhqVT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status:
    certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJRakNCNmFBREFnRUNBZ0VGTUFvR0NDcUdTTTQ5QkFNQ01BMHhDekFKQmdOVkJBTU1BbU5oTUI0WERUSTEKTURNd01URXdOVFV3TUZvWERUSTFNRE15TVRFeU1EQXdNRm93TURFVk1CTUdBMVVFQ2d3TWMzbHpkR1Z0T201dgpaR1Z6TVJjd0ZRWURWUVFEREE1emVYTjBaVzA2Ym05a1pUcDNNVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5CkF3RUhBMElBQkp0VFR2V3IzRlF5ck1NYWpKYXhzOUlDWGZ1Y1pNN3BVdkpzVExUdFEvUVNITDdKbDFyZ3lrWFQKcmN6bFFWNTU3WkphUVRkQllxRkRoWHR4UXNyQ0czMmpGekFWTUJNR0ExVWRFUVFNTUFxQ0FuY3hod1FLQUFBRgpNQW9HQ0NxR1NNNDlCQU1DQTBnQU1FVUNJUUNZZVZBMlMyemZLQk90MjRlMzVHUnhqYzVoYmZkQ1dHRXVzcWFHClFEQjdmZ0lnRm84dlloT3VJVys1VlVhcERJWnJ1M2pZMFROZnZ4OGJiQ09kdVoxSFRKTT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    conditions:
    - lastTransitionTime: '2025-03-01T11:00:00Z'
      lastUpdateTime: '2025-03-01T11:00:00Z'
      message: by admin
      reason: X
      status: 'True'
      type: Approved
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:55:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFbTFOTzlhdmNWREtzCnd4cU1sckd6MGdKZCs1eGt6dWxTOG14TXRPMUQ5QkljdnNtWFd1REtSZE90ek9WQlhubnRrbHBCTjBGaW9VT0YKZTNGQ3lzSWJmYUFzTUNvR0NTcUdTSWIzRFFFSkRqRWRNQnN3R1FZRFZSMFJCQkl3RUlJQ2R6R0hCQW9BQUFXSApCTXNBY1Fjd0NnWUlLb1pJemowRUF3SURTQUF3UlFJaEFNamY5amhSRmJTSUR0YWM0cEM2Mk4zV21URngyZWNwCm04U0lQdEo5MUdoYkFpQWxQbE5KTE5SVHJ0YjlNTGxicTB6bWpRS0k3eE5wbEYvc3VtY3pnSGx1amc9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

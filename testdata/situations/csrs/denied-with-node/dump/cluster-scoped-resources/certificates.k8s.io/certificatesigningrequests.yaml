apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:40:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVEQ0J1QUlCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFbTFOTzlhdmNWREtzCnd4cU1sckd6MGdKZCs1eGt6dWxTOG14TXRPMUQ5QkljdnNtWFd1REtSZE90ek9WQlhubnRrbHBCTjBGaW9VT0YKZTNGQ3lzSWJmYUFtTUNRR0NTcUdTSWIzRFFFSkRqRVhNQlV3RXdZRFZSMFJCQXd3Q29JQ2R6R0hCQW9BQUFVdwpDZ1lJS29aSXpqMEVBd0lEUndBd1JBSWdWZmtKMUZiY0E1RTFidnBqVXdXbkU1dmlwbXErOXFWVzAvc0U0WXpzCkgzRUNJR0M0clNudHJITDBQYnVScDAwelF6UWxKbXg5L2FFc084WFBJellrYTNSegotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status:
    conditions:
    - lastTransitionTime: '2025-03-01T11:40:00Z'
      lastUpdateTime: '2025-03-01T11:40:00Z'
      message: by admin
      reason: X
      status: 'True'
      type: Denied
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:55:00Z'
    name: csr-bbbbb
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVqQ0J1QUlCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFbTFOTzlhdmNWREtzCnd4cU1sckd6MGdKZCs1eGt6dWxTOG14TXRPMUQ5QkljdnNtWFd1REtSZE90ek9WQlhubnRrbHBCTjBGaW9VT0YKZTNGQ3lzSWJmYUFtTUNRR0NTcUdTSWIzRFFFSkRqRVhNQlV3RXdZRFZSMFJCQXd3Q29JQ2R6R0hCQW9BQUFVdwpDZ1lJS29aSXpqMEVBd0lEU1FBd1JnSWhBSXMxOVQ4N0Q0VHpHSVB6ZjBqQUkwMjNoOTFSb3hqeXQ0Q3crQjRwCitCc2tBaUVBcE91OHlrdmk1SGF1QlRWNUhvTFJkZUlCZTllR2ZUOTBvWk04TmtBQ3dEOD0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status:
    conditions:
    - lastTransitionTime: '2025-03-01T11:55:00Z'
      lastUpdateTime: '2025-03-01T11:55:00Z'
      message: by admin
      reason: X
      status: 'True'
      type: Denied
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T11:50:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkhqQ0J4QUlCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFbTFOTzlhdmNWREtzCnd4cU1sckd6MGdKZCs1eGt6dWxTOG14TXRPMUQ5QkljdnNtWFd1REtSZE90ek9WQlhubnRrbHBCTjBGaW9VT0YKZTNGQ3lzSWJmYUF5TURBR0NTcUdTSWIzRFFFSkRqRWpNQ0V3SHdZRFZSMFJCQmd3Rm9JQ2R6R0hCQW9BQUFXSApCTXNBY1FlSEJBb0FBR013Q2dZSUtvWkl6ajBFQXdJRFNRQXdSZ0loQVB2VGlkSW1CT0NTM25xRi9CRURDdjl2CmhQYWhCeGJTVVpGTWs0d1ZTQmdTQWlFQWdySlVVSUhVODNjZFVHSlc1U3MzOXBmSG5PNUNqTzJQSDJXNmhDL3UKYjdVPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

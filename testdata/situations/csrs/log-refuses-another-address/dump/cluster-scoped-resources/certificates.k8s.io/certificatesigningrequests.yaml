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
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkhEQ0J4QUlCQURBd01SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14RnpBVkJnTlZCQU1NRG5ONQpjM1JsYlRwdWIyUmxPbmN4TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFNU81V0pyeDgzRVdNCnVSeXVmM1Nrd1RwcGUxeDkxSDlHczZTOHpHcng1MWpkMUNrdnFma0phVXpzbXR3Y00ySlpNRHVNUnAvVkJ5ZGQKblJ1eFBSYTVBcUF5TURBR0NTcUdTSWIzRFFFSkRqRWpNQ0V3SHdZRFZSMFJCQmd3Rm9JQ2R6R0hCQW9BQUFXSApCQW9BQUFhSEJBb0FBQWN3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnQ1hPd0NNMzNjRENaYU9ucUFNTlB3eDNzCkh4MW5vUk9lYXlDMFFCY1U2WUlDSUZkeUxUcWdtdXh0TEcwQS9VVkdtcUhuMlhXaFBTc0lRTkUwOGZPNEJSeFIKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

apiVersion: certificates.k8s.io/v1
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    creationTimestamp: '2025-03-01T10:40:00Z'
    name: csr-aaaaa
  spec:
    groups:
    - system:nodes
    - system:authenticated
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQktUQ0IwQUlCQURBOE1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SXpBaEJnTlZCQU1NR25ONQpjM1JsYlRwdWIyUmxPbmN4TG1WNFlXMXdiR1V1WTI5dE1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEClFnQUVtMU5POWF2Y1ZES3N3eHFNbHJHejBnSmQrNXhrenVsUzhteE10TzFEOUJJY3ZzbVhXdURLUmRPdHpPVkIKWG5udGtscEJOMEZpb1VPRmUzRkN5c0liZmFBeU1EQUdDU3FHU0liM0RRRUpEakVqTUNFd0h3WURWUjBSQkJndwpGb0lPZHpFdVpYaGhiWEJzWlM1amIyMkhCQW9BQUFVd0NnWUlLb1pJemowRUF3SURTQUF3UlFJaEFMa3NTNUhpCklJWUZ1THlybGtJdFdsL0syV1pDNkJlNEVHQmx4VzZsckM2ekFpQSs4WXhiUGRVRDd0ZmJFVGlPTWNqKzNVUk0KM3BIUzJUZkFOa0NqYWkxTm9RPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:w1.example.com
  status: {}
kind: CertificateSigningRequestList
metadata:
  resourceVersion: ''

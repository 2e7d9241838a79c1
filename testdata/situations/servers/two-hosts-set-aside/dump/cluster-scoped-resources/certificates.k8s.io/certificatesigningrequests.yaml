apiVersion: certificates.k8s.io/v1
items: []
kind: CertificateSigningRequestList

# What a running kube-apiserver logs about its own certificates and keys, and about those of its clients.
defaults:
  from: [apiserver]
  topic: apiserver
  area: certificates
  setting: certificates
  silence: 2m
  verify: {advise: The log has no new line of this kind.}
entries:
# An operator writes the two files one after the other, so a few of these lines do no harm.
- code: certificate-reload-failed
  title: A running server cannot load a changed certificate
  meaning: The server keeps the pair that it has in memory. It exits at its next start.
  many: 10
  # The server retries at growing intervals, up to 17 minutes.
  silence: 20m
  ended-by: [key-pair-loaded]
  match: 'key failed with : (?<error>(?:tls: |x509: |missing content for |error loading CA bundle).*)'
  headline: a changed certificate or key cannot be loaded
  why: 'The server keeps the old one. The error is: {error}.'
  impact: The server will crash when it restarts.
  fix:
  - change: Correct the certificate or the key that was changed last, before any server restarts.
  - {look: "If that is a named certificate, this lists its Secret in openshift-config.", words: get apiserver/cluster -o yaml, on: standalone}
  example: '"Unhandled Error" err="key failed with : tls: private key does not match public key"'
  near-miss: 'key failed with : open /certs/user-serving-cert-000/tls.crt: no such file or directory'

- code: client-certificate-unusable
  title: The server cannot load a certificate with which it calls others
  meaning: The server loads its client certificate for the kubelets only when it needs it, so it starts with a broken pair.
  severity: warning
  match: 'Loading client cert failed" err="(?<error>.*)'
  headline: it cannot load one of its client certificates
  why: 'The error is: {error}. It names no file. The pair is that of --kubelet-client-certificate, or of a webhook''s kubeconfig.'
  impact: The calls that need this certificate fail. For the kubelets those are logs, exec and port-forward.
  fix: [edit: Replace the certificate and its key with a matching pair.]
  example: '"Loading client cert failed" err="tls: private key does not match public key"'
  near-miss: '"Starting client certificate rotation controller"'

- code: client-certificates-untrusted
  title: The server does not trust its clients' certificates
  meaning: >-
    The file of --client-ca-file lacks the signer, as after a restore or a change of the CA. One client with the kubeconfig of
    another cluster gives the same line, and the line names no client.
  distinctive: true
  severity: warning
  many: 20
  flag: client-ca-file
  match: 'Unable to authenticate the request.*?(?<error>x509: certificate signed by unknown authority)'
  unless: 'oidc: |Post "|Get "'
  headline: it does not trust the certificate of a client
  why: 'It refuses the client with: {error}. Its client CA lacks the signer, or that client has the files of another cluster. The line names no client.'
  impact: That client gets 401. If it is a kubelet, its node becomes NotReady.
  fix:
  - look: See whether the kubelets are refused. Their nodes are then NotReady.
    words: get nodes
  - change: If many clients fail, put their signer back into the server's client CA. Otherwise give that client a new kubeconfig, or let that kubelet bootstrap again.
  example: '"Unable to authenticate the request" err="verifying certificate SN=1, SKID=, AKID= failed: x509: certificate signed by unknown authority"'
  near-miss: '"Unable to authenticate the request" err="[invalid bearer token, Post \"https://192.0.2.5/\": x509: certificate signed by unknown authority]"'

- code: service-account-tokens-refused
  title: The server has no key for the signature of a service-account token
  meaning: >-
    The token was signed with a key that --service-account-key-file lacks. The key was replaced, the servers have different
    keys, or one client has a token of another cluster.
  area: authentication
  distinctive: true
  severity: warning
  many: 20
  flag: service-account-key-file
  match: 'Unable to authenticate the request.*?(?<error>error in cryptographic primitive|invalid signature, no keys found)'
  headline: it cannot verify the signature of a service-account token
  why: 'The error is: {error}. The token is from an old key or another cluster, or this server lacks the public key. The line names no client.'
  impact: That client gets 401.
  fix:
  - advise: If only a few clients fail, restart their pods or give them new tokens.
  - edit: If new pods fail too, give every server the public key of each server's signing key.
  example: '"Unable to authenticate the request" err="[invalid bearer token, square/go-jose: error in cryptographic primitive]"'
  near-miss: '"Unable to authenticate the request" err="[invalid bearer token, service account token has expired]"'

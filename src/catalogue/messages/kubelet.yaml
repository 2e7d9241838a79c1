# A kubelet's messages. The signer stands first from Kubernetes 1.22, and in `logger=` from 1.33.
defaults:
  from: [kubelet]
  distinctive: true
  topic: csr
  silence: 20m
entries:
# Multus and OVN ask for their certificates with the same code.
- means: harmless
  match: 'kubernetes\.io/kube-apiserver-client[:.]'
  example: 'kubernetes.io/kube-apiserver-client: certificate request was not signed: timed out waiting for the condition'
- means: csr-issued
  match: '[Cc]ertificate signing request (?:\S+ )?is issued'
  example: certificate signing request csr-a is issued
- means: client-certificate-in-use
  match: '[Cc]ertificate rotation detected|Successfully registered node'
  example: '"Successfully registered node" node="w0"'
- means: serving-certificate-in-use
  match: ['Certificate expiration is (?<expiry>\S+ \S+)', 'Certificate rotation deadline determined(?:.*expiration="(?<expiry>[^"]+))?']
  and: kubernetes\.io/kubelet-serving
  example: 'kubernetes.io/kubelet-serving: Certificate expiration is 2036-01-01 00:00:00 +0000 UTC'
- means: server-backs-off
  from: [anyone]
  per: pod
  match:
  - 'ack-off \S+ restarting failed container=kube-apiserver pod=(?<pod>[\w.-]+)'
  - 'pod/(?<pod>\S+) container "kube-apiserver" is waiting: CrashLoopBackOff'
  example: back-off 5m0s restarting failed container=kube-apiserver pod=kube-apiserver-m0_kube-system(1a)

- code: csr-not-filed
  title: A kubelet cannot send its CSR to the API
  meaning: >-
    The request fails before a CSR exists, so there is nothing to approve. A node that boots before the API is up logs
    this for a while.
  area: node
  severity: warning
  silence: 5m
  ended-by: [csr-issued, client-certificate-in-use]
  match: &not-filed
  - '[Ff]ailed while requesting a signed certificate from the (?:control plane|master)(?:: |" err=")(?<error>.*)'
  - '[Ff]ailed to run Kubelet: (?<error>cannot create certificate signing request.*)'
  and: 'Unauthorized|provide credentials|User "system:anonymous"'
  headline: The kubelet<< of {host}>> cannot send its CSR to the API
  why: '<<Its client certificate expired at {expiry}. >>No CSR exists, so there is nothing to approve. The error is: {error}.'
  impact: The node gets no new certificate. A new node cannot join.
  fix:
  - advise: The API does not accept the node's bootstrap credential. Give the node a current one.
  - {advise: "A bootstrap token lasts 24 hours by default, and the server needs --enable-bootstrap-token-auth.", on: other}
  - {advise: It is in /etc/kubernetes/kubeconfig. Compare that file with a new node's., on: openshift}
  example:
  - 'Failed while requesting a signed certificate from the master: cannot create certificate signing request: Unauthorized'
  - 'failed to run Kubelet: cannot create certificate signing request: Unauthorized'
  near-miss: Rotating certificates
- code: csr-not-filed
  match: *not-filed
  and: 'User "(?<user>[^"\\]+)" cannot create'
  area: authorization
  severity: error
  why: No CSR exists, so there is nothing to approve. The API accepts the kubelet as {user}, and that user may not create a CSR.
  fix: [change: "Bind the user or its group to the ClusterRole system:node-bootstrapper. A user system:node:NAME needs the Node authorizer instead."]
  example: 'Failed while requesting a signed certificate from the master: certificatesigningrequests.certificates.k8s.io is forbidden: User "kubelet-bootstrap" cannot create resource "certificatesigningrequests"'
- code: csr-not-filed
  match: *not-filed
  and: 'x509: '
  area: certificates
  # calls_to_api.yaml says more about these.
  unless: 'x509: (?:certificate (?:signed by|has expired|is valid for)|cannot validate)'
  fix: [advise: "The node does not trust the API's certificate. Check its clock, and the CA in its kubeconfig."]
  example: 'Failed while requesting a signed certificate from the control plane: x509: malformed certificate'
- code: csr-not-filed
  match: *not-filed
  and: 'lookup '
  area: network
  yields-to: [api-name-unresolved]
  ended-by: [name-resolves, server-answers, csr-issued, client-certificate-in-use]
  fix: [advise: The node cannot resolve the API's name. Check its DNS servers and that record.]
  example: 'Failed while requesting a signed certificate from the control plane: dial tcp: lookup api.example.com: server misbehaving'
- code: csr-not-filed
  match: *not-filed
  unless: 'x509: |can only create a node CSR|proxyconnect'
  area: network
  ended-by: [server-answers, csr-issued, client-certificate-in-use]
  yields-to: [api-unreachable, api-behind-proxy, bootstrap-waits-for-etcd, bootstrap-api-down, control-plane-not-started, static-pod-not-started]
  fix:
  - advise: Check that kube-apiserver runs, and that the node reaches it through DNS and the load balancer.
  - collect: master
  example: '"Failed while requesting a signed certificate from the control plane" err="cannot create certificate signing request: EOF"'

- code: no-client-certificate
  title: A kubelet has no client certificate
  meaning: >-
    The kubelet calls the API as system:anonymous until its client CSR is issued. On a first boot that takes about two
    minutes. It also happens when the certificate has expired, as after a long shutdown.
  area: approval
  certificate: client
  symptom-of: csr
  ended-by: [csr-issued, client-certificate-in-use, serving-certificate-in-use]
  yields-to: [csr-denied, csr-not-filed, kubelet-has-no-credentials, kubelet-distrusts-api]
  match: &timed-out '[Cc]ertificate request was not signed.*timed out waiting[\w ]*'
  and: kubernetes\.io/kube-apiserver-client-kubelet
  headline: The kubelet<< of {host}>> has no client certificate
  why: Its client CSR was not issued within 15 minutes. The log does not show why.
  impact: The node cannot join the cluster, or stays NotReady.
  fix:
  - {advise: "A person must approve the client CSR of a host without a Machine, and of a node whose certificate has expired.", on: openshift}
  - collect: csrs
  example: 'kubernetes.io/kube-apiserver-client-kubelet: certificate request was not signed: timed out waiting for the condition'
  near-miss: 'Error from server (Forbidden): nodes is forbidden: User "system:anonymous" cannot list resource "nodes"'
- code: no-client-certificate
  match:
  - 'existing bootstrap client certificate.* is expired(?:: (?<expiry>[\d-]+ [\d:]+))?'
  - 'kube-apiserver-client-kubelet.*[Cc]urrent certificate is expired|[Cc]urrent certificate is expired.*kube-apiserver-client-kubelet'
  - 'currently active client certificate has expired'
  area: certificates
  headline: The client certificate of the kubelet<< of {host}>> has expired
  why: It was not renewed in time<<, and ended at {expiry}>>. That happens when the node is off, or when its renewal CSR is not issued.
  fix:
  - advise: The kubelet sends a new client CSR, which is never approved automatically. Check and approve it, and then the serving CSR that follows.
    on: openshift
  - advise: Restart the kubelet. With a valid bootstrap kubeconfig it sends a new CSR. Without one it needs a new kubeconfig, or must join again.
    on: other
  - collect: csrs
  example: ['part of the existing bootstrap client certificate is expired: 2026-01-01 00:00:00 +0000 UTC', 'The currently active client certificate has expired and the server is responsive, exiting.']
- code: no-client-certificate
  from: [anyone]
  match: 'kubelet-client-current\.pem (?:still|is|has) expired|Failed to renew TLS certificates: please check if a newer'
  area: certificates
  headline: A kubelet's client certificate has expired
  why: It was not renewed in time. That happens when the node is off, or when its renewal CSR is not issued.
  example: certificate /var/lib/kubelet/pki/kubelet-client-current.pem has expired
- code: no-client-certificate
  match: 'No valid client certificate is found.*|since a valid client cert was found'
  why: Its client CSR may be pending. The log does not show that the CSR exists, or why it waits.
  example: No valid client certificate is found but the server is not responsive
- code: no-client-certificate
  means: server-answers
  match: &anonymous 'User "system:anonymous" cannot [\w ]*(?:"[\w/]+")?'
  and: 'Unable to register node(?: "(?<host>[^"]+)")?|kube-node-lease|pkg/kubelet|csinodes|runtimeclasses|nodes "[^"]+" is forbidden.* cannot list|rror (?:updating|getting) node'
  error-after: 5m
  silence: 5m
  why: &is-anonymous A new node is anonymous for about two minutes, and an old one once its certificate has expired, as after a shutdown. Its client CSR is then probably pending.
  example: 'Unable to register node "w0" with API server: nodes is forbidden: User "system:anonymous" cannot create resource "nodes"'
- code: no-client-certificate
  means: server-answers
  match: *anonymous
  distinctive: false
  error-after: 5m
  silence: 5m
  why: *is-anonymous
  example: 'failed to list *v1.Service: services is forbidden: User "system:anonymous" cannot list resource "services"'
  near-miss: 'failed to list *v1.Service: services is forbidden: User "system:node:w0" cannot list resource "services"'

- code: no-serving-certificate
  title: A kubelet gets no serving certificate
  meaning: >-
    A kubelet without a valid serving certificate ends every handshake on port 10250 with an internal error. That is
    normal for a minute on a new node. Later it means that the serving CSR is pending or unsigned.
    --kubelet-insecure-tls does not help.
  area: approval
  certificate: serving
  symptom-of: csr
  ended-by: [csr-issued, serving-certificate-in-use]
  yields-to: [csr-denied, csr-not-filed, no-client-certificate, node-has-no-address, node-name-changed, kubelet-distrusts-api]
  match:
  - 'TLS handshake error.*: no certificate available|no serving certificate available for the kubelet'
  error-after: 5m
  headline: The kubelet<< of {host}>> has no serving certificate
  why: That is normal for a minute on a new node. For longer, the serving CSR is probably pending. The message does not show why.
  impact: Logs, exec and metrics fail on the node.
  fix:
  - {advise: "Approve the node's kubelet-serving CSR, once its requester and names are checked. Most distributions approve none automatically.", on: other}
  - {look: "Look for the node's Pending serving CSR. If the host has no Machine, a person must check and approve it.", words: get csr, on: openshift}
  - collect: csrs
  example: 'http: TLS handshake error from 192.0.2.1:5000: no serving certificate available for the kubelet'
  near-miss: 'http: TLS handshake error from 192.0.2.1:5000: EOF'
- code: no-serving-certificate
  match: 'kubelet-serving.*[Cc]urrent certificate is expired|[Cc]urrent certificate is expired.*kubelet-serving'
  error-after: null
  headline: The serving certificate of the kubelet<< of {host}>> has expired
  why: Its renewal CSR is probably pending. The message does not show why.
  example: 'kubernetes.io/kubelet-serving: Current certificate is expired'
- code: no-serving-certificate
  match: *timed-out
  and: kubernetes\.io/kubelet-serving
  error-after: null
  headline: The kubelet<< of {host}>> does not get a new serving certificate
  why: Its serving CSR was not issued in time, so it is pending or unsigned. The message does not show why.
  impact: Logs, exec and metrics fail on the node while it has no valid certificate.
  example:
  - 'kubernetes.io/kubelet-serving: certificate request was not signed: timed out waiting for the condition'
  - '"Unhandled Error" err="kubernetes.io/kubelet-serving: certificate request was not signed: timed out waiting for the condition"'
  - '"Certificate request was not signed" err="timed out waiting for the condition" logger="kubernetes.io/kubelet-serving.UnhandledError"'
- code: no-serving-certificate
  from: [anyone]
  match: 'kubelet-server-current\.pem (?:still|is|has) expired'
  error-after: null
  headline: A kubelet's serving certificate has expired
  why: The kubelet asks for a new one once it has a valid client certificate. Either CSR may be pending.
  fix:
  - {look: "Check and approve the node's pending CSRs, the client CSR first.", words: get csr}
  - collect: csrs
  example: certificate /var/lib/kubelet/pki/kubelet-server-current.pem has expired
- code: no-serving-certificate
  from: [anyone]
  to: kubelet
  fails: [internal-error]
  per: node
  example: 'Get "https://192.0.2.21:10250/containerLogs/a/b/c": remote error: tls: internal error'
  near-miss: 'Get "https://192.0.2.21:443/": remote error: tls: internal error'

- code: csr-timed-out
  title: A kubelet's CSR is not issued in time
  meaning: >-
    The kubelet waited 15 minutes for a certificate. Up to Kubernetes 1.21, its log does not say whether that is the
    client or the serving certificate.
  area: approval
  symptom-of: csr
  ended-by: [csr-issued, client-certificate-in-use, serving-certificate-in-use]
  yields-to: [csr-denied, no-client-certificate, no-serving-certificate]
  match: *timed-out
  headline: The kubelet<< of {host}>> has a CSR that is not issued
  why: The CSR is pending or unsigned. The log does not show why, or whether it asks for the client or the serving certificate.
  impact: The node cannot join, or logs and exec fail on it once it has no valid certificate.
  fix: [collect: csrs]
  example: 'certificate request was not signed: timed out waiting for the condition'
  near-miss: 'Failed to wait for the volume: timed out waiting for the condition'
- code: csr-timed-out
  from: [anyone]
  match: 'failed to (?:start|initialize) the (?:node )?certificate manager: certificate was not signed'
  headline: A node's network pod has a CSR that is not issued
  why: From OpenShift 4.14, OVN-Kubernetes and Multus ask for a certificate on each node. network-node-identity approves those CSRs.
  impact: The node has no pod network, and stays NotReady.
  example: 'failed to start the node certificate manager: certificate was not signed: context deadline exceeded'

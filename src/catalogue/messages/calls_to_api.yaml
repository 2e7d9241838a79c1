# What a failed connection to the API means, for a kubelet and for any other client.
defaults:
  from: [client]
  topic: apiserver
  silence: 5m
entries:
# Pods of the OAuth server listen on 6443 too, and operators quote their errors.
- means: harmless
  from: [client, other]
  match: 'OAuthServer\w+|OAuth\w+Endpoint\w*|failing or missing response from|(?:Readiness|Liveness|Startup) probe '
  to: api
  example: 'OAuthServerServiceEndpointAccessibleControllerAvailable: Get "https://10.128.0.5:6443/healthz": connection refused'

- code: no-kubeconfig
  title: A client has no kubeconfig
  meaning: Without a kubeconfig, oc and kubectl call localhost:8080. The error says nothing about the cluster.
  area: authentication
  severity: warning
  # Beside a fault of the cluster, it is a slip of the reporter's.
  yields-to: [api-unreachable, bootstrap-api-down, bootstrap-not-complete, control-plane-not-started, ignition-gets-no-config, no-client-certificate, node-not-registered]
  match:
  - 'The connection to the server (?:localhost|127\.0\.0\.1):8080 was refused'
  - 'http://localhost:8080/(?:api|version|openapi).*(?:connection refused|actively refused)'
  - 'Missing or incomplete configuration info'
  headline: This client has no kubeconfig
  why: Without one the client calls localhost:8080, so the error says nothing about the API.
  impact: No command works from this shell.
  fix: [advise: "Set KUBECONFIG to the cluster's kubeconfig, or copy that file to ~/.kube/config. With sudo, root needs the file."]
  example: The connection to the server localhost:8080 was refused - did you specify the right host or port?
  near-miss: The connection to the server localhost:6443 was refused - did you specify the right host or port?

- code: clock-wrong
  means: server-answers
  title: A certificate is not yet valid, so a clock is wrong
  meaning: >-
    Go gives one message for an expired certificate and for one that is not yet valid. With "is before", the reader's
    clock is behind, or the clock of the host that made the certificate was ahead. A hardware clock in local time does
    that by whole hours. A renewal does not help.
  from: [client, installer, bootkube, other]
  distinctive: true
  area: clock
  to: api
  fails: [not-yet-valid]
  headline: "A clock is wrong: the API's certificate is not yet valid for a client"
  why: The caller's clock shows {now}, and the certificate starts at {start}. That clock is behind, or the clock of the host that made the certificate was ahead.
  impact: This client cannot use the API until its clock reaches that time.
  fix:
  - advise: Compare date -u on the caller, on the control-plane hosts and on the host that made the certificate.
  - change: Correct the wrong clock, and keep it in step with NTP. The hardware clock must keep UTC.
  example: 'Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2026-04-08T02:15:02Z is before 2026-04-08T10:09:44Z'
  near-miss: 'Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2026-04-08T10:15:02Z is after 2026-04-08T10:09:44Z'
- code: clock-wrong
  from: [kubelet]
  distinctive: false
  ended-by: &connected [csr-issued, client-certificate-in-use]
  to: api
  fails: [not-yet-valid]
  headline: "A clock is wrong: the API's certificate is not yet valid for the kubelet<< of {host}>>"
  impact: The node cannot join, or becomes NotReady.
  example: 'Get "https://192.0.2.10:6443/api/v1/nodes": x509: certificate has expired or is not yet valid: current time 2026-04-08T02:15:02Z is before 2026-04-08T10:09:44Z'
- code: clock-wrong
  from: [apiserver]
  means: null
  distinctive: true
  match: 'oidc(?: authenticator)?: .*current time (?<now>\S+) is before (?<start>[\w:+-]+)'
  silence: 2m
  headline: "a clock is wrong: the OIDC issuer's certificate is not yet valid"
  why: The server's clock shows {now}, and the certificate starts at {start}. That clock is behind, or the clock of the host that signed the certificate was ahead.
  impact: Every login through this issuer fails until the server's clock reaches that time.
  fix: [change: "Correct the wrong clock, and keep it in step with NTP."]
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": x509: certificate has expired or is not yet valid: current time 2026-03-04T10:10:00Z is before 2026-03-04T15:12:00Z'
- code: clock-wrong
  from: [apiserver]
  means: null
  match: 'Unable to authenticate the request.*?current time (?<now>\S+) is before (?<start>[\w:+-]+)'
  unless: &own-call 'oidc: |Post "|Get "'
  silence: 2m
  headline: "a clock is wrong: a client's certificate is not yet valid"
  why: The server's clock shows {now}, and the certificate starts at {start}. That clock is behind, or the clock of the host that signed the certificate was ahead.
  impact: That client cannot use the API until the server's clock reaches that time.
  fix:
  - advise: Compare date -u on all control-plane hosts.
  - change: Correct the wrong clock, and keep it in step with NTP. The hardware clock must keep UTC.
  example: '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid: current time 2026-03-04T10:10:00Z is before 2026-03-04T15:12:00Z"'

- code: certificates-expired
  means: server-answers
  title: The API or one of its clients has an expired certificate
  meaning: >-
    After a long shutdown, OpenShift renews the control plane's certificates within about 10 minutes, but the kubelets'
    CSRs need a person. It never renews a named certificate. Other distributions need a command or a restart. The
    server's message names no client, and one old kubeconfig gives it too.
  from: [client, other]
  distinctive: true
  area: certificates
  silence: 20m
  yields-to: [ignition-files-expired]
  to: api
  fails: [expired]
  headline: A client refuses the API's certificate as expired
  why: 'The server answers, but its certificate or the CA in the kubeconfig expired<< at {end}>>, unless the client''s clock is wrong.'
  impact: This client cannot use the API.
  fix:
  - &renew {renew: "Check the clock. If it is right, renew the control plane's certificates.", on: other}
  - &recover
    look-on-node: After a shutdown, give the control plane 10 minutes to renew its certificates. Then approve the nodes' CSRs with the kubeconfig that this finds on a master.
    words: sudo find /etc/kubernetes -name localhost-recovery.kubeconfig
    on: standalone
  - advise: A named certificate in spec.servingCerts of apiserver/cluster is never renewed. Replace its Secret in openshift-config.
    on: standalone
  - {advise: "Check the clock, and any named certificate in the HostedCluster. OpenShift never renews that.", on: hosted}
  unless: '^error: '
  example: 'Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2026-03-02T08:10:11Z is after 2026-03-01T17:20:00Z'
  near-miss: 'Get "https://registry.example.com/v2/": x509: certificate has expired or is not yet valid'
- code: certificates-expired
  to: api
  fails: [expired]
  headline: A client refuses a certificate of the cluster as expired
  why: A certificate expired<< at {end}>>, unless the client's clock is wrong. It is the API's or, for oc login, perhaps the ingress certificate of the OAuth route.
  example: 'error: x509: certificate has expired or is not yet valid'
- code: certificates-expired
  from: [kubelet]
  distinctive: false
  silence: 5m
  ended-by: *connected
  to: api
  fails: [expired]
  headline: The kubelet<< of {host}>> refuses the API's certificate as expired
  why: 'The server answers, but its certificate or the node''s CA expired<< at {end}>>, unless the node''s clock is wrong.'
  impact: The node cannot join or send a CSR, and becomes NotReady.
  fix:
  - *renew
  - *recover
  - {advise: "During an installation, the Ignition files are over 24 hours old. Make them again in an empty folder.", on: standalone}
  - {advise: "Check the node's clock, and the control-plane operator's log.", on: hosted}
  example: 'Get "https://192.0.2.10:6443/api/v1/nodes": x509: certificate has expired or is not yet valid'
- code: certificates-expired
  from: [apiserver]
  means: null
  match: 'Unable to authenticate the request.*?x509: certificate has expired[\w ]*'
  unless: *own-call
  severity: warning
  many: 20
  silence: 2m
  headline: a client's certificate has expired
  why: The server runs. The message names no client, and one old kubeconfig gives it too.
  impact: That client cannot use the API.
  fix:
  - renew: If the control plane's own programs fail too, renew their certificates.
    on: other
  - *recover
  - collect: csrs
  example: '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"'

- code: kubelet-distrusts-api
  means: server-answers
  title: A kubelet does not trust the API's certificate
  meaning: >-
    The CA in the kubelet's kubeconfig did not sign the certificate that the API's address serves. The node has the files
    of an earlier cluster or missed a rotation of the CA, or a proxy or load balancer ends TLS. No CSR can be sent.
  from: [kubelet]
  topic: csr
  area: certificates
  ended-by: *connected
  to: api
  fails: [same-name-authority, unknown-authority]
  headline: The kubelet<< of {host}>> does not trust the API's certificate
  why: The CA in its kubeconfig did not sign the certificate<< at {address}>>.<< The CA "{authority}" has the signer's name and another key, so the two come from different installations or rotations.>>
  impact: The node cannot join or send a CSR, and becomes NotReady. Approving CSRs does not help.
  fix:
  - advise: Check that no proxy or load balancer ends TLS between the node and the API.
  - change-on-node: Compare the CA in /etc/kubernetes/kubeconfig and /var/lib/kubelet/kubeconfig with a Ready node's, and replace an old one. If all nodes fail, look for a named certificate that covers api-int, or for Ignition files of another installation.
    on: openshift
  - change-on-node: Put the cluster's current CA into the kubelet's kubeconfig. If the node belonged to an earlier cluster, remove its old kubeconfig and certificates, and join it again.
    on: other
  verify: &node-ready {look: The node is Ready., words: get nodes}
  example:
  - 'Post "https://192.0.2.10:6443/api/v1/nodes": tls: failed to verify certificate: x509: certificate signed by unknown authority'
  - 'Get https://k8s.example.com/api/v1/pods: x509: certificate signed by unknown authority (possibly because of "crypto/rsa: verification error" while trying to verify candidate authority certificate "kubernetes")'
  near-miss: 'pinging container registry quay.example.com: Get "https://quay.example.com/v2/": x509: certificate signed by unknown authority'

- code: api-certificate-untrusted
  title: A client does not trust the API's certificate
  meaning: >-
    The CA in the kubeconfig did not sign the certificate that the API's address serves. The kubeconfig is from an
    earlier cluster or from before a change of the certificate, or a proxy or load balancer ends TLS.
  area: certificates
  severity: warning
  silence: 20m
  yields-to: [installation-files-mixed, kubelet-distrusts-api]
  to: api
  fails: [same-name-authority, unknown-authority]
  headline: A client does not trust the certificate of the API<< at {address}>>
  why: A server answers, and the CA in the kubeconfig did not sign its certificate.<< The CA "{authority}" has the signer's name and another key, so the kubeconfig is from another installation or rotation.>>
  impact: This client cannot use the API.
  fix:
  - advise: Take a current kubeconfig from this cluster. Check that no proxy or load balancer ends TLS.
  - {advise: "After a named certificate was added for the API, add its CA to the kubeconfig. oc login also needs the CA of the ingress certificate.", on: openshift}
  - {advise: The current one is /etc/kubernetes/admin.conf on a control-plane host., on: kubeadm}
  example: 'Unable to connect to the server: x509: certificate signed by unknown authority'
  near-miss: 'Get "https://registry.example.com/v2/": x509: certificate signed by unknown authority'
- code: api-certificate-untrusted
  match: 'error: The server uses a certificate signed by (?:an )?unknown authority'
  why: A server answers, and the client has no CA that signed its certificate.
  example: 'error: The server uses a certificate signed by unknown authority'
# A line may not show its author. kube-apiserver's calls to itself have entries of their own.
- code: api-certificate-untrusted
  from: [controller-manager]
  distinctive: true
  to: api
  fails: [same-name-authority, unknown-authority]
  unless: &loopback 'localhost|127\.0\.0\.1|\[::1\]|:2379|webhook|oidc'
  headline: A program does not trust the certificate of the API<< at {address}>>
  fix: [advise: "Give the program this cluster's current CA. For a kubelet, that is in its kubeconfig. Check that no proxy or load balancer ends TLS."]
  example: 'Failed to list *v1.Service: Get "https://192.0.2.10:6443/api/v1/services": x509: certificate signed by unknown authority'

- code: api-certificate-lacks-name
  means: server-answers
  title: The API's certificate lacks the name that a client calls
  meaning: >-
    The server's certificate lists fixed names and addresses. A new address, a load balancer or a tunnel is not among
    them.
  from: [client, kubelet, installer, bootkube, other]
  distinctive: true
  area: certificates
  silence: 20m
  ended-by: *connected
  to: api
  fails: [wrong-name, no-ip]
  headline: The certificate of the API<< at {address}>> lacks the name that is called
  why: 'A server answers, and the error is: {error}.'
  impact: No client or kubelet can use the API under this name.
  fix:
  - advise: Call the API by a name that the certificate lists. If the names are another server's, correct DNS or the load balancer.
  - {change: "To keep this name, add it to the certificate's names and make the certificate again.", on: other}
  - {advise: "The names are in apiServer.certSANs. Move apiserver.crt and apiserver.key away, and run kubeadm init phase certs apiserver with that configuration.", on: kubeadm}
  example: 'Unable to connect to the server: x509: certificate is valid for 10.96.0.1, 192.0.2.10, not 203.0.113.7'
  near-miss: 'Get "https://registry.example.com/v2/": x509: certificate is valid for a.example.com, not registry.example.com'

- code: api-name-unresolved
  title: The API's name does not resolve
  meaning: The caller's DNS server has no record for the name, or does not answer. The error says nothing about kube-apiserver.
  from: [client, installer, bootkube]
  area: network
  ended-by: [name-resolves, server-answers, api-answers, bootstrap-ends, installation-ends]
  to: api
  fails: [no-name]
  headline: The API's name {name} does not resolve
  why: 'DNS fails before any connection is made: {error}. That says nothing about kube-apiserver.'
  impact: This client cannot use the API.
  fix:
  - advise: Check that the record exists and points to the API's load balancer, and that this host asks a DNS server that has it. A private zone needs a host inside its network.
  example: 'Unable to connect to the server: dial tcp: lookup api.example.com on 192.0.2.53:53: no such host'
  near-miss: 'Get "https://quay.example.com/v2/": dial tcp: lookup quay.example.com: no such host'
- code: api-name-unresolved
  from: [kubelet]
  error-after: 5m
  ended-by: [name-resolves, server-answers, csr-issued, client-certificate-in-use]
  to: api
  fails: [no-name]
  headline: The kubelet<< of {host}>> cannot resolve the API's name {name}
  impact: The node cannot join or send a CSR, and becomes NotReady.
  fix:
  - look-on-node: Check the node's DNS servers, and that they have a record for this name that points to the API's load balancer.
    words: cat /etc/resolv.conf; getent hosts {name}
  example: 'Get "https://api-int.example.com:6443/api/v1/nodes": dial tcp: lookup api-int.example.com on 192.0.2.53:53: read udp 192.0.2.21:4000->192.0.2.53:53: i/o timeout'
- code: api-name-unresolved
  from: [controller-manager]
  distinctive: true
  severity: warning
  to: api
  fails: [no-name]
  unless: *loopback
  impact: The program that logs this cannot use the API.
  example: 'Failed to list *v1.Service: Get "https://api-int.example.com:6443/api/v1/services": dial tcp: lookup api-int.example.com: no such host'
- code: api-name-unresolved
  from: [bootkube]
  distinctive: true
  api: not-installed
  severity: warning
  silence: 20m
  match: 'Unable to resolve API_INT_URL (?<name>[\w.-]*\w)'
  headline: The bootstrap host cannot resolve {name}
  why: The masters fetch their configuration and call the API under this name.
  impact: No master can join while the name does not resolve for it.
  fix: [change: "Give the name a DNS record that points to the API's load balancer, on the DNS server that the hosts ask."]
  example: Unable to resolve API_INT_URL api-int.example.com
  near-miss: Successfully resolved API_INT_URL api-int.example.com

- code: no-route-to-api
  title: A client's host has no route to the API's address
  meaning: The client's own kernel gives this error, before any packet leaves. It says nothing about kube-apiserver.
  from: [client, installer]
  area: network
  ended-by: [server-answers, api-answers, bootstrap-ends, installation-ends]
  match: 'dial tcp (?<target>\S+):\d+: connect: network is unreachable'
  to: api
  headline: This host has no route to the API at {target}
  why: The host's routing table has no way to that address, so no packet leaves. That says nothing about kube-apiserver.
  impact: This client cannot use the API.
  fix: [advise: "Check that the API's DNS record has the right address, and that this host has an interface, a route or a VPN to that network."]
  example: 'Unable to connect to the server: dial tcp 192.0.2.10:6443: connect: network is unreachable'
  near-miss: 'Unable to connect to the server: dial tcp 192.0.2.10:6443: connect: no route to host'

- code: api-behind-proxy
  title: A proxy or another server answers in place of the API
  meaning: >-
    Go programs send a request through HTTPS_PROXY unless NO_PROXY lists its host. A proxy's refusal has no Kubernetes
    status in it. An answer without TLS comes from another port, or from a load balancer in HTTP mode.
  from: [client, kubelet, installer, bootkube]
  area: network
  ended-by: [api-answers, bootstrap-ends, installation-ends, csr-issued, client-certificate-in-use]
  to: api
  fails: [proxy]
  headline: A proxy does not pass on the calls to the API<< at {address}>>
  why: 'The call goes through an HTTP proxy, and fails there: {error}.'
  impact: This caller cannot use the API.
  fix: [change: "Add the API's name and address to NO_PROXY for this caller, or let the proxy reach them. If the error stays, the API itself is down."]
  example: ['Unable to connect to the server: Forbidden', 'Get "https://api.example.com:6443/version": proxyconnect tcp: dial tcp 192.0.2.8:3128: i/o timeout']
  near-miss: 'Error from server (Forbidden): nodes is forbidden'
- code: api-behind-proxy
  to: api
  fails: [not-tls]
  headline: The server at the API's address<< {address}>> does not speak TLS
  why: 'Something else than kube-apiserver answers: {error}.'
  fix: [change: "Check the address and port in the kubeconfig, and any proxy. A load balancer must pass TCP through."]
  example: 'Unable to connect to the server: http: server gave HTTP response to HTTPS client'

- code: api-unreachable
  title: A client cannot connect to the API
  meaning: >-
    kube-apiserver may crash, a master's kubelet may not have started it, or the load balancer or the network may be at
    fault. No must-gather can be taken.
  area: unknown
  severity: warning
  api: down
  symptom-of: apiserver
  yields-to:
  - api-behind-proxy
  - api-name-unresolved
  - bootkube-fails
  - bootstrap-api-down
  - bootstrap-waits-for-etcd
  - control-plane-not-started
  - etcd-backs-off
  - etcd-exits
  - ignition-files-expired
  - kubelet-exits
  - kubelet-has-no-credentials
  - no-route-to-api
  - release-image-not-pulled
  - static-pod-not-started
  to: api
  fails: [refused, eof]
  headline: The API<< at {address}>> does not answer
  why: That does not prove a crash. kube-apiserver may be down or not yet started, or the address may lead to a load balancer without a working server.
  impact: No command that needs the API works from this client.
  fix: [collect: master]
  example: ['dial tcp 192.0.2.10:6443: connect: connection refused', 'Unable to connect to the server: EOF']
  near-miss: 'dial tcp 192.0.2.10:5000: connect: connection refused'
- code: api-unreachable
  to: api
  fails: [no-route, time-out, deadline]
  why: 'The error is: {error}. The address may be old, a firewall or route may be at fault, or the control plane may be down or overloaded.'
  fix:
  - advise: Check that the address is still the API's, and that this host reaches its port. If so, look on the control plane.
  - collect: master
  example: 'Unable to connect to the server: dial tcp 192.0.2.10:6443: i/o timeout'
- code: api-unreachable
  from: [anyone]
  match: 'The connection to the server (?<address>\S+) was refused'
  example: The connection to the server api.example.com:6443 was refused - did you specify the right host or port?
- code: api-unreachable
  from: [kubelet]
  means: name-resolves
  error-after: 5m
  ended-by: &answered [server-answers, csr-issued, client-certificate-in-use]
  to: api
  fails: [refused, eof]
  headline: The API<< at {address}>> does not answer the kubelet<< of {host}>>
  why: That is normal while a control plane starts. For longer, kube-apiserver is down, or the address leads to a load balancer or local proxy that does not work.
  impact: The node cannot join or send a CSR, and becomes NotReady.
  example: 'Get "https://192.0.2.10:8443/api/v1/nodes?limit=500": dial tcp 192.0.2.10:8443: connect: connection refused'
- code: api-unreachable
  from: [kubelet]
  api: null
  area: network
  error-after: 5m
  ended-by: *answered
  to: api
  fails: [no-route, time-out, deadline]
  headline: The kubelet<< of {host}>> cannot reach the API<< at {address}>>
  why: 'The error is: {error}. The address may be old, a firewall or route may be at fault, or the control plane may be down or overloaded.'
  impact: The node cannot join or send a CSR, and becomes NotReady.
  fix:
  - advise: Check that the address is still the API's, and that the node reaches its port. If other nodes fail too, look on the control plane.
  - collect: master
  example: 'Post "https://192.0.2.10:6443/api/v1/nodes": dial tcp 192.0.2.10:6443: connect: no route to host'
# A terminal may cut off how the call failed.
- code: api-unreachable
  from: [kubelet]
  error-after: 5m
  ended-by: *answered
  match: ': dial tcp \S+(?: [a-z: ]{0,30})?(?:>|\.\.\.)?$'
  to: api
  headline: The kubelet<< of {host}>> cannot connect to the API<< at {address}>>
  why: The line is cut, so it does not show how the call fails. kube-apiserver, a load balancer or the network may be at fault.
  impact: The node cannot join or send a CSR, and becomes NotReady.
  example: 'Post "https://192.0.2.10:6443/api/v1/nodes": dial tcp 192.0.2.10:6443: conn'
- code: api-unreachable
  from: [bootkube]
  api: not-installed
  ended-by: [api-answers, bootstrap-ends]
  to: api
  fails: [refused, no-route, time-out, eof]
  why: That is normal while the bootstrap host starts its kube-apiserver. For longer, that container or etcd's does not run, and its log says why.
  impact: The installation does not go on.
  example: 'Get "https://localhost:6443/api": dial tcp [::1]:6443: connect: connection refused'
- code: api-unreachable
  match: 'an error on the server \(""\) has prevented the request from succeeding'
  why: The connection closes without an answer, as at a load balancer without a working server. That does not prove a crash.
  example: 'Error from server (InternalError): an error on the server ("") has prevented the request from succeeding'
- code: api-unreachable
  from: [controller-manager]
  distinctive: true
  to: api
  fails: [refused, no-route, time-out]
  unless: *loopback
  headline: A program cannot connect to the API<< at {address}>>
  why: 'The error is: {error}. kube-apiserver may be down, or the address or the network may be at fault.'
  impact: That program cannot use the API.
  example: 'Failed to list *v1.Service: Get "https://192.0.2.10:6443/api/v1/services": dial tcp 192.0.2.10:6443: i/o timeout'

- code: oauth-route-unreachable
  title: oc login does not reach the OAuth server
  meaning: >-
    oc login asks the API for the OAuth server, and then calls that through the router. The router needs a Ready worker.
    After a long shutdown no pod runs until the nodes' CSRs are approved.
  area: unknown
  severity: warning
  symptom-of: apiserver
  yields-to: [api-unreachable, certificates-expired, no-client-certificate]
  match: '^error: (?<error>(?:unexpected )?EOF$|dial tcp \S+:443: [\w/: ]*\w|dial tcp: lookup oauth-openshift\.[\w.:\[\] -]*\w)'
  headline: oc login gets no answer, probably from the OAuth route
  why: 'The error is: {error}. The route needs the *.apps record, a router and the OAuth pods. The API itself may work.'
  impact: Nobody can log in with a password.
  fix:
  - {look: "Use the installer's auth/kubeconfig, which needs no login. Look for nodes that are not Ready, and for pending CSRs.", words: 'get nodes,csr'}
  example: 'error: EOF'
  near-miss: 'error: error parsing a.yaml: unexpected EOF'

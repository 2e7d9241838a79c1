# Denials and refusals of approvers other than cluster-machine-approver, in their logs and in a kubelet's.
defaults:
  from: [anyone]
  topic: csr
  area: approval
  silence: 20m
entries:
- code: csr-denied
  title: A kubelet's CSR is denied
  meaning: >-
    cluster-machine-approver never denies, so a person or another approver did. A denial is final. The kubelet sends a
    new CSR within about 32 seconds. One denied CSR alone is a warning.
  from: [kubelet, other]
  distinctive: true
  ended-by: [csr-issued]
  match: &denial
  - 'certificate signing request (?:is denied|is not approved|failed), reason: (?<reason>.*)'
  - 'Denying kubelet-serving CSR\. Reason: ?(?<reason>[^\t{]*)'
  and: 'could not be resolved|set of resolved IP addresses'
  headline: A kubelet's CSR is denied<< on {host}>>
  why: 'The reason is: {reason}.'
  impact: The kubelet does not get this certificate.
  fix:
  - change: Make the node's name resolve to its addresses, or set bypass-dns-resolution in kubelet-csr-approver.
  verify: {look: "The node's newest CSR is Approved,Issued.", words: get csr}
  example: 'Denying kubelet-serving CSR. Reason:The SAN DNS Name could not be resolved, denying the CSR'
  near-miss: certificate signing request csr-a is approved, waiting to be issued
- code: csr-denied
  match: *denial
  and: 'Username is not prefixed with system:node'
  severity: warning
  headline: kubelet-csr-approver denies a CSR that no kubelet has sent
  why: 'The requester is no node, and uses the signer for kubelets. The reason is: {reason}.'
  impact: That requester gets no certificate. No kubelet is affected.
  fix: [change: "Let the requester use another signer, or set ignore-non-system-node in kubelet-csr-approver."]
  verify: null
  example: 'Denying kubelet-serving CSR. Reason:CSR Spec.Username is not prefixed with system:node:'
- code: csr-denied
  match: *denial
  and: provider regex
  fix: [change: Make provider-regex in kubelet-csr-approver match the node's name.]
  example: 'Denying kubelet-serving CSR. Reason:The SAN DNS name is not allowed by the Cloud provider regex'
- code: csr-denied
  match: *denial
  and: not prefixed by the node name
  fix: [change: "Correct the host's name, or set bypass-hostname-check in kubelet-csr-approver."]
  example: 'Denying kubelet-serving CSR. Reason:The SAN DNS Name is not prefixed by the node name'
- code: csr-denied
  match: *denial
  and: more DNS names
  fix: [change: Raise allowed-dns-names in kubelet-csr-approver.]
  example: 'Denying kubelet-serving CSR. Reason:The request contains more DNS names than allowed'
- code: csr-denied
  match: *denial
  and: allowed IP Prefixes|whitelisted IP
  fix: [change: Add the node's network to provider-ip-prefixes in kubelet-csr-approver.]
  example: 'Denying kubelet-serving CSR. Reason:An address is not part of the allowed IP Prefixes'
- code: csr-denied
  match: *denial
  fix: [advise: "Find out who denies the CSR. Correct the request, or the rules of that approver."]
  example: 'certificate signing request is denied, reason: KubectlDeny, message: This CSR was denied by kubectl'

- code: windows-csr-refused
  title: The Windows Machine Config Operator does not approve a CSR
  meaning: >-
    This operator approves the CSRs of the Windows hosts in ConfigMap windows-instances. It maps each listed address to
    the node's name: by reverse DNS or, since July 2024, by the host name that it reads over SSH.
  match: 'WMCO CSR Approver could not approve CSR (?<csr>[\w-]+): (?<reason>.*)'
  headline: The Windows Machine Config Operator does not approve {csr}
  why: 'Its error is: {reason}.'
  impact: The Windows host gets no certificate.
  fix:
  - look: Correct what the error names. Each listed address must lead to the node's name, by reverse DNS or over SSH.
    words: -n openshift-windows-machine-config-operator get configmap windows-instances -o yaml
  example: 'WMCO CSR Approver could not approve CSR csr-a1b2c: error validating node name win-1'
  near-miss: WMCO CSR Approver approved CSR csr-a1b2c

- code: signer-refused
  title: The signer refused an approved CSR
  meaning: >-
    kube-controller-manager checks a request again before it signs, and is stricter than the approver. It requires
    exactly one organization, exact usages, no e-mail or URI names, and at least one name in a serving request.
  match: '(?<error>subject organization is not system:nodes|subject common name does not begin with system:node:|DNS or IP subjectAltName is required|(?:DNS|[Ee]mail|IP|URI) subjectAltNames are not allowed|usages did not match \[[^\]]*\]|(?:invalid|missing required) usage for client certificate: [\w ]+)'
  headline: The signer refused an approved CSR
  why: 'The signer''s error is: {error}.'
  impact: The requester gets no certificate.
  fix:
  - change: Correct the program that makes the request. A failed CSR can never be issued. The kubelet signers are only for nodes, so another server needs a signer of its own.
  verify: {look: No new CSR is Failed., words: get csr}
  example: 'message: subject organization is not system:nodes'
  near-miss: 'subject=O = system:nodes, CN = system:node:w0'

- code: signer-cannot-sign
  title: kube-controller-manager cannot sign CSRs
  meaning: The signer needs its CA's certificate and key. Without them, or once that CA has expired, an approved CSR gets no certificate.
  from: [controller-manager]
  distinctive: true
  area: certificates
  match: '(?<error>the signer has expired: NotAfter=[\d-]+ [\d:]+|error reading CA (?:cert|key) file .*)'
  unless: 'certificate controller: '
  headline: kube-controller-manager cannot sign CSRs
  why: 'The error is: {error}.'
  impact: Approved CSRs get no certificate, so no node can join or renew.
  fix:
  - {change: "Point --cluster-signing-cert-file and --cluster-signing-key-file of kube-controller-manager at a valid CA that the API trusts.", on: other}
  - {look: This operator renews the Secret csr-signer. Its conditions say why it does not., words: get clusteroperator kube-controller-manager, on: openshift}
  example: 'error reading CA cert file "/etc/kubernetes/ca/ca.pem": no such file or directory'
  near-miss: Starting certificate controller "csrsigning"
# This is logged once, and the controller then stays off.
- code: signer-cannot-sign
  silence: null
  match: '(?<error>[Ff]ailed to start \S* ?certificate controller: .*)'
  example: 'Failed to start certificate controller: open /etc/kubernetes/ca/ca.pem: no such file or directory'

# On OpenShift every new node causes this line, so no step applies there and it is no finding.
- code: csr-not-authorized
  title: RBAC does not let kube-controller-manager approve a client CSR
  meaning: >-
    kube-controller-manager approves a kubelet's client CSR only if the requester has the nodeclient permission, or
    selfnodeclient for a renewal. On OpenShift the bootstrapper lacks it by design.
  from: [controller-manager]
  distinctive: true
  severity: warning
  match: 'recognized csr "(?<csr>[^"\\]+)" as \[(?<kind>[\w ]+)\] but subject access review was not approved'
  headline: kube-controller-manager may not approve {csr}
  why: The requester lacks the permission for a request of the kind {kind}.
  impact: The CSR is pending until something else approves it.
  fix:
  - change: Bind the bootstrap group to the ClusterRole system:certificates.k8s.io:certificatesigningrequests:nodeclient, and system:nodes to the one that ends in selfnodeclient.
    on: other
  example: 'Sync csr-a failed with : recognized csr "csr-a" as [nodeclient] but subject access review was not approved'
  near-miss: 'approved csr "csr-a"'

- code: csr-call-refused
  title: The API refuses a call that creates or approves a CSR
  meaning: >-
    From Kubernetes 1.22 only certificates.k8s.io/v1 exists, and each CSR must name a signer. Approving needs a
    permission for that signer.
  match: 'user not permitted to (?<verb>approve|sign) requests with signerName "(?<signer>[^"\\]+)"'
  area: authorization
  headline: A user may not {verb} CSRs for {signer}
  why: That needs a permission for the signer, besides the one for the CSR.
  impact: The CSR gets no certificate.
  fix: [change: "Give the user the verb {verb} on the resource signers of certificates.k8s.io, with the name {signer}."]
  example: 'certificatesigningrequests.certificates.k8s.io "a" is forbidden: user not permitted to approve requests with signerName "example.com/a"'
  near-miss: 'certificatesigningrequest.certificates.k8s.io/a approved'
- code: csr-call-refused
  area: approval
  match:
  - '(?<error>no matches for kind "CertificateSigningRequest" in version "certificates\.k8s\.io/\w+")'
  - '(?<error>spec\.signerName: (?:Required value|Invalid value: "[^"]*"[\w: ]*)|missing required field "signerName")'
  - '(?<error>the server could not find the requested resource \(\w+ certificatesigningrequests\.certificates\.k8s\.io\))'
  headline: A program uses a form of the CSR API that this server does not have
  why: 'The error is: {error}.'
  impact: No CSR is created.
  fix: [change: "Update the program. From Kubernetes 1.22 it must use certificates.k8s.io/v1 and name a signer, and kubernetes.io/legacy-unknown is refused."]
  example: 'The CertificateSigningRequest "a" is invalid: spec.signerName: Required value'

- code: controller-manager-backs-off
  title: A container of kube-controller-manager keeps exiting
  meaning: >-
    kube-controller-manager signs the kubelets' CSRs, and approves their client renewals. Its own log has the reason for
    the exit.
  area: unknown
  severity: warning
  silence: 6m
  match:
  - '(?<pod>kube-controller-manager-[\w.-]+) +\d/\d +CrashLoopBackOff'
  - 'ack-off \S+ restarting failed container=kube-controller-manager pod=(?<pod>[a-z0-9.-]+)'
  unless: '-manager-(?:operator|guard)'
  headline: A container of {pod} keeps exiting
  why: The message does not show why.
  impact: If no other kube-controller-manager runs, no CSR is signed, and no node can join.
  fix: [{log: Read the last lines of its log., in: controller-manager}]
  example: 'kube-controller-manager-m0   0/1   CrashLoopBackOff   12   40m'
  near-miss: 'kube-controller-manager-m0   1/1   Running   12   40m'

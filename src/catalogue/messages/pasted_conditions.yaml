# Messages whose words are passed on without a diagnosis. They may quote any log, so they come last.
# The first are conditions of the static pods' operators, pasted without their object.
defaults:
  from: [client]
  topic: apiserver
entries:
- code: operator-condition-pasted
  title: A control-plane operator reports a fault
  meaning: >-
    The operators of kube-apiserver, etcd, the controller manager and the scheduler share these conditions. A condition
    says where the rollout stops. The pod's log or the node says why.
  area: rollout
  severity: warning
  symptom-of: apiserver
  yields-to: [operator-condition-pasted, etcd-backs-off, bootstrap-not-complete, installation-not-complete, no-client-certificate]
  match: 'NodeControllerDegraded: The master nodes not ready: node "(?<node>[^"\\]+)" not ready(?: since .*? because (?<reason>\w+))?'
  headline: The master {node} is not Ready
  why: An operator reports that<<, for the reason {reason}>>. The master may be off, or its kubelet may be down or wait for a CSR.
  impact: Its static pods get no new revision.
  fix:
  - {look: Look for a pending CSR., words: 'get nodes,csr'}
  - collect: journal
  example: 'NodeControllerDegraded: The master nodes not ready: node "m0" not ready since 2026-03-04 because NodeStatusUnknown'
  near-miss: 'NodeControllerDegraded: All master nodes are ready'
- code: operator-condition-pasted
  match: '(?<report>(?:NodeInstaller|StaticPods|MissingStaticPodController|StaticPodFallbackRevision|InstallerController|InstallerPod\w+|RevisionController|ConfigObservation|TargetConfigController|CertRotation\w+|GuardController)Degraded: .{1,300})'
  headline: A control-plane operator reports a fault
  why: 'The operator says: {report}.'
  impact: The rollout of a static pod may have stopped.
  fix: [collect: server]
  example: 'MissingStaticPodControllerDegraded: static pod lifecycle failure - static pod: "kube-apiserver" did not show up'

# Any other approver. The line names a kubelet's CSR, and says that something failed.
- code: csr-error-logged
  title: A program logs an error about a CSR
  meaning: >-
    Cloud controllers, machine controllers and add-ons approve kubelets' CSRs by rules of their own. Most compare the
    requested names and addresses with those of a Machine or an instance.
  from: [anyone]
  topic: csr
  area: approval
  severity: warning
  silence: 20m
  symptom-of: csr
  # The other words are in too many lines to serve the filter.
  match: 'csr-[a-z0-9]{5}'
  and: '\b(?<csr>(?:node-)?csr-[a-z0-9]{5})\b["\\]*:? (?:failed|is invalid|was rejected|rejected|not approved|could not be \w+)(?: with ?)?: (?<error>.*)'
  unless: &routine 'object has been modified|not found|subject access review'
  headline: A program refuses or fails on {csr}
  why: 'Its error is: {error}.'
  impact: The CSR is not approved while this error lasts.
  fix:
  - {look: "Compare the request with what the error expects. Correct the host's name or address, or that program's rules.", words: 'describe csr {csr}'}
  example: 'Handling of request csr-a1b2c failed: the address 192.0.2.9 is not one of the instance'
  near-miss: 'Handling of request csr-a1b2c failed: the object has been modified'
- code: csr-error-logged
  match: '(?<error>(?:[Ff]ailed to|[Uu]nable to|[Cc]annot|[Cc]ould not|[Ee]rror) (?:validat|approv|verif|authoriz)(?:e|y|ing|ying) (?:the |kubelet |serving |node )*(?:CSR|csr|[Cc]ertificate ?(?:[Ss]igning ?)?[Rr]equest)\b.*)'
  unless: *routine
  headline: A program does not approve a CSR
  fix:
  - {look: "Compare the request with what the error expects. Correct the host's name or address, or that program's rules.", words: get csr}
  example: 'failed to validate CSR: no instance has the name w0'

- code: kubelet-call-fails
  title: A kubelet's calls to the API fail
  meaning: The kubelet cannot register its Node or list its pods, and the error is not a known one. The finding quotes it.
  from: [kubelet]
  topic: csr
  area: unknown
  error-after: 5m
  silence: 1m
  ended-by: [client-certificate-in-use]
  symptom-of: csr
  yields-to:
  - api-behind-proxy
  - api-certificate-lacks-name
  - api-name-unresolved
  - api-unreachable
  - bootkube-fails
  - bootstrap-api-down
  - bootstrap-waits-for-etcd
  - certificates-expired
  - clock-wrong
  - control-plane-not-started
  - csr-denied
  - csr-not-filed
  - csr-timed-out
  - etcd-backs-off
  - etcd-exits
  - kubelet-distrusts-api
  - kubelet-exits
  - kubelet-has-no-credentials
  - kubelet-unauthorized
  - credential-plugin-fails
  - no-client-certificate
  - node-has-no-address
  - node-name-changed
  - node-password-refused
  - node-registration-refused
  - static-pod-not-started
  match:
  - 'Unable to register node (?:"[^"]+" )?with API server(?:: |" err=")(?<error>.{12,})'
  - '[Ff]ailed to list \*v1\.(?:Node|Pod|Service): (?<error>.{12,})'
  unless: 'already exists|context canceled|too old|Too large'
  headline: The calls of the kubelet<< of {host}>> to the API fail
  why: 'The error is not a known one: {error}.'
  impact: While that lasts, the node cannot join, or becomes NotReady.
  fix: [advise: "Correct what the error names. If only this node has it, look at the node's kubeconfig and network. Otherwise look at kube-apiserver."]
  example: '"Unable to register node with API server" err="the request was lost on its way"'
  near-miss: '"Unable to register node with API server" err="nodes \"w0\" already exists"'

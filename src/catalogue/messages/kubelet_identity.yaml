# A kubelet reaches the API, and is not accepted as the node that it claims to be.
defaults:
  from: [kubelet]
  distinctive: true
  topic: csr
  area: node
  silence: 5m
  ended-by: [client-certificate-in-use]
entries:
- code: node-name-changed
  means: server-answers
  title: A kubelet's node name is not the one in its client certificate
  meaning: >-
    The API lets a kubelet use only the Node that its certificate names. The certificate was made for another name, or the
    host's name, DHCP domain, reverse DNS record, --hostname-override or cloud provider has changed since. The kubelet keeps
    its valid certificate, so it sends no CSR for the new name.
  match: &other-name
  - 'node "(?<certified>[^"\\]+)" (?:is not allowed to|cannot) modify node "(?<called>[^"\\]+)"'
  - 'node .(?<certified>[\w.-]+). cannot read .(?<called>[\w.-]+)., only its own Node object'
  - '"(?<called>[^"\\]+)" is forbidden: User "system:node:(?<certified>[^"\\]+)" cannot .*with the same name as the requesting node'
  unless: '(?:modify node|cannot read|k8s\.io) \\*["'']localhost|(?:system:node:|node \\*["''])localhost|(?:system:node:|node \\*")[\w.-]*[A-Z]'
  headline: The kubelet calls itself {called}, but its certificate is for {certified}
  why: The API lets a kubelet use only the Node that its certificate names. The node was renamed, or the certificate was made for another name.
  impact: The kubelet cannot register or update its Node. Approving CSRs does not help.
  fix:
  - change-on-node: Give the node the name {certified}, and restart the kubelet. The name comes from the host name, DHCP, reverse DNS, --hostname-override or the cloud provider.
  - advise: To keep {called} instead, give the kubelet a client certificate for that name, as by a new join. Delete any Node of the other name.
  verify: &node-ready {look: The node is Ready., words: get nodes}
  example:
  - 'nodes "w0.example.com" is forbidden: node "w0" is not allowed to modify node "w0.example.com"'
  - 'nodes "new" is forbidden: User "system:node:old" cannot get resource "nodes" in API group "" at the cluster scope: node ''old'' cannot read ''new'', only its own Node object'
  - 'leases.coordination.k8s.io "new" is forbidden: User "system:node:old" cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "kube-node-lease": can only access node lease with the same name as the requesting node'
  near-miss: 'nodes "w0" is forbidden: node "w0" is not allowed to modify taints'
- code: node-name-changed
  match: *other-name
  and: '(?:system:node:|node ")[\w.-]*[A-Z]'
  why: A kubelet writes its node name in lower case, and the certificate's name has capitals. The API compares them letter for letter.
  fix: [change-on-node: "Give the host a name in lower case, and make the kubelet's certificate again for that name."]
  example: 'nodes "edge1" is forbidden: node "EDGE1" is not allowed to modify node "edge1"'
- code: node-name-changed
  match: *other-name
  and: '(?:system:node:|: node ["'']|: node \\")localhost'
  why: The certificate was made before the host had its name. The API lets a kubelet use only the Node that its certificate names.
  fix: [change-on-node: "Keep the name {called}. Move /var/lib/kubelet/pki aside and restart the kubelet, so that it sends a new CSR. That needs a valid bootstrap credential."]
  example: 'nodes "w0" is forbidden: node "localhost.localdomain" is not allowed to modify node "w0"'
- code: node-name-changed
  match: *other-name
  why: The host had no name of its own when the kubelet started. The API lets a kubelet use only the Node that its certificate names.
  fix: [change-on-node: "Give the host the name {certified} with hostnamectl, DHCP or reverse DNS, and restart the kubelet."]
  example: 'nodes "localhost" is forbidden: node "w0" is not allowed to modify node "localhost"'
- code: node-name-changed
  match: 'can only create a node CSR with CN=system:node:(?<certified>[\w.-]*\w)'
  headline: The kubelet<< of {host}>> has another node name than its certificate, which is for {certified}
  fix: [change-on-node: "Give the node the name {certified}, and restart the kubelet. Or join the host as a new node."]
  example: 'certificatesigningrequests.certificates.k8s.io "csr-a" is forbidden: can only create a node CSR with CN=system:node:old'

- code: node-password-refused
  title: The k3s or RKE2 server knows this node name with another password
  meaning: >-
    An agent makes a password at its first start, and the server keeps its hash under the node's name. The server then
    signs that node's certificates. A reinstalled host, or a second host of that name, has another password.
  match: ['Node password rejected', 'Node password validation failed for .?(?<node>[\w.-]*\w)', 'unable to verify (?:hash|password) for node .?(?<node>[\w.-]*\w).?: hash does not match']
  headline: The server knows this node's name with another password
  why: Another host has the same name, or this host was reinstalled and lost /etc/rancher/node/password.
  impact: The node gets no certificates, and cannot join.
  fix: [change: "Give each host a name of its own. For a reinstalled host, delete its old Node, and the Secret NAME.node-password.k3s or .rke2 in kube-system if it stays."]
  example: 'Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate hostname or contents'
  near-miss: 'Waiting to retrieve agent configuration; server is not ready'

- code: kubelet-unauthorized
  means: server-answers
  title: The API does not accept a kubelet's credential
  meaning: >-
    The kubelet sends a certificate or a token, and the server answers 401. A kubelet that rotates its certificate never
    sends an expired one, but a certificate inside its kubeconfig is not rotated. The server's log has the reason.
  distinctive: false
  area: certificates
  yields-to: [csr-not-filed, no-client-certificate, kubelet-has-no-credentials, clock-wrong]
  match: '[\w *.]{0,60}(?:: |"? ?err=")Unauthorized\b|the server has asked for the client to provide credentials'
  unless: '[Pp]ull|[Ii]mage|registry|[Pp]robe|[Ss]andbox|[Mm]ultus|CNI|rpc error|olume'
  error-after: 5m
  headline: The API does not accept the credential of the kubelet<< of {host}>>
  why: The server answers 401. The kubelet's certificate has expired or comes from another CA, or its token or cloud role is not accepted. No CSR is at fault.
  impact: The node cannot join, or becomes NotReady.
  fix:
  - look-on-node: Check the certificate's dates and issuer, and the node's clock.
    words: sudo openssl x509 -noout -issuer -dates -in /var/lib/kubelet/pki/kubelet-client-current.pem
    on: openshift
  - advise: Where nodes log in through a cloud's IAM, as on EKS, check that the cluster maps the node's role. Otherwise check the dates and the issuer of the certificate in the kubelet's kubeconfig.
    on: other
  - {log: The server's log has the reason behind "Unable to authenticate the request"., in: apiserver}
  example: ['"Unable to register node with API server" err="Unauthorized" node="w0"', 'Failed to list *v1.Node: Unauthorized']
  near-miss: 'Failed to pull image "a": Unauthorized'

- code: credential-plugin-fails
  title: The credential plugin in a kubeconfig fails
  meaning: A kubeconfig may name a program that prints a token. Without a token the caller sends no request, so the API is not at fault.
  from: [anyone]
  area: authentication
  match: 'getting credentials: (?<error>exec(?:: executable \S+ (?:not found|failed with exit code \d+)|: [^"]*| plugin[^"]*))'
  unless: 'kubelogin|oidc'
  severity: warning
  headline: The credential plugin in a kubeconfig fails
  why: 'No request reaches the API. The error is: {error}.'
  impact: This kubelet or client cannot use the API.
  fix: [change: "On the host that logs this, install the program that the kubeconfig names, or name the right one. If it is there, run it by hand to see its error."]
  example: 'Get "https://api.example.com/api/v1/pods": getting credentials: exec: executable cloud-token not found'
  near-miss: 'getting credentials from the environment'

- code: node-registration-refused
  title: The API refuses a kubelet's Node
  meaning: >-
    The kubelet is authenticated, and its user may not create the Node, or the Node is not valid. A kubelet's user must
    be system:node:NAME in the group system:nodes, and the server must run the Node authorizer.
  match: 'Unable to register node.*?User "(?<user>[^"\\]+)" cannot (?:create|get)'
  unless: '"system:node:\\*"'
  area: authorization
  headline: The kubelet<< of {host}>> may not register its Node as {user}
  why: The API accepts the credential, and no authorizer lets that user create a Node.
  impact: The node cannot join.
  fix: [advise: "The kubelet's user must be system:node:NAME in the group system:nodes, and the server's --authorization-mode must have Node. Check both."]
  verify: *node-ready
  example: 'Unable to register node "w0" with API server: nodes is forbidden: User "kubelet" cannot create resource "nodes"'
  near-miss: '"Attempting to register node" node="w0"'
- code: node-registration-refused
  match: 'User "system:node:" cannot'
  area: certificates
  headline: The client certificate of the kubelet<< of {host}>> has no node name
  why: 'The API takes the user from the certificate''s CN, and nothing follows "system:node:" there. The user''s name in the kubeconfig does not count.'
  fix: [change: "Make the certificate again with CN=system:node:NAME and O=system:nodes."]
  example: 'Unable to register node "w0" with API server: User "system:node:" cannot create nodes'
- code: node-registration-refused
  area: node
  match: 'Unable to register node.*?(?<error>(?:is invalid: |is forbidden: |admission webhook |failed calling webhook ).*)'
  headline: The API refuses the Node of the kubelet<< of {host}>>
  why: 'The error is: {error}.'
  fix: [change: "Correct the name, label or webhook that the error names. The kubelet then tries again."]
  example: 'Unable to register node "W_0" with API server: Node "W_0" is invalid: metadata.name: Invalid value: "W_0"'

- code: node-has-no-address
  title: A kubelet cannot find its node's address
  meaning: >-
    The kubelet takes the address from --node-ip, the cloud provider, its name in DNS or the default route. It asks for
    a serving certificate only once its Node has an address.
  area: network
  error-after: 5m
  ended-by: []
  silence: 2m
  match: '(?<error>(?:can.t get ip address of node|failed to validate (?:secondaryN|n)odeIP|failed to get node address from cloud provider).*)'
  headline: The kubelet<< of {host}>> cannot find the node's address
  why: 'The error is: {error}.'
  impact: The Node has no address, so the kubelet sends no serving CSR, and logs and exec fail.
  fix: [change-on-node: "Check that the host has its address and a default route, and that --node-ip and the cloud name that address."]
  example: 'Failed to set some node status fields: failed to validate nodeIP: node IP: "192.0.2.9" not found in the host''s network interfaces'
  near-miss: 'Using node IP: "192.0.2.9"'
- code: node-has-no-address
  from: [anyone]
  error-after: null
  match: 'no preferred addresses found; known addresses: \[\]|no address matched types'
  headline: A Node has no address
  why: With an external cloud provider, the cloud controller manager sets the addresses. Otherwise the kubelet does.
  fix:
  - look: Find the Node without an address. If it has the taint node.cloudprovider.kubernetes.io/uninitialized, read the cloud controller manager's log.
    words: get nodes -o wide
  example: 'Error from server: no preferred addresses found; known addresses: []'

- code: node-not-registered
  title: A kubelet has not registered its Node
  meaning: >-
    A kubelet logs that its Node is not found until it has registered, many times a second. The line is never the cause.
    The reason is in a rarer line, such as "Unable to register node".
  area: unknown
  error-after: 10m
  silence: 1m
  symptom-of: csr
  yields-to: &any-reason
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
  - kubelet-call-fails
  - credential-plugin-fails
  - no-client-certificate
  - node-has-no-address
  - node-name-changed
  - node-not-registered
  - node-password-refused
  - node-registration-refused
  - static-pod-not-started
  match: &not-found
  - '(?:rror getting node|viction manager|kubelet\.go|failed to get node info|for node lease).*nodes? "(?<called>[^"\\]+)" not found'
  - '^node "(?<called>[^"\\]+)" not found'
  unless: 'nodes? \\*"localhost|^Error from server'
  headline: The kubelet has not registered the Node {called}
  why: This line is never the cause. The kubelet may not reach the API, may wait for its client CSR, or may have another name than before.
  impact: The node is missing from the cluster, or NotReady.
  fix:
  - {advise: "After a shutdown, the kubelet's certificate may have expired. Its client CSR is then pending, and a person must approve it.", on: openshift}
  - collect: journal
  example: '"Error getting node" err="node \"w0\" not found"'
  near-miss: 'Error from server (NotFound): nodes "w0" not found'
- code: node-not-registered
  match: *not-found
  unless: '^Error from server'
  area: node
  why: The host had no name when the kubelet started, so it calls itself {called}. That matches no Node, Machine or certificate of another name.
  fix:
  - change-on-node: Give the host its name with hostnamectl, DHCP or reverse DNS, and restart the kubelet.
  - collect: journal
  example: 'node "localhost.localdomain" not found'
- code: node-not-registered
  from: [client]
  match: 'error uploading crisocket|timed out waiting for TLS bootstrap|error execution phase kubelet-(?:start|wait-bootstrap): (?:timed out|context deadline)'
  silence: 20m
  headline: kubeadm gave up waiting for the kubelet to register its Node
  why: The time-out names no cause. The kubelet may exit, may not reach the API, may wait for its client CSR, or may use the files of an earlier cluster.
  fix: [collect: journal]
  example: 'error execution phase kubelet-start: error uploading crisocket: timed out waiting for the condition'
- code: node-not-registered
  from: [anyone]
  match: 'Could not find (?:client |server )?(?:csr|CSR) for nodes?:? (?<node>[\w.-]*\w)|Timed out accepting certificate signing requests'
  error-after: null
  silence: 20m
  headline: The playbook finds no CSR<< for {node}>>
  why: The kubelet has sent none under that name. It may exit or not reach the API, or the host calls itself by another name than the inventory does.
  fix:
  - {look: Compare the names in the CSRs and Nodes with the inventory's., words: 'get csr,nodes'}
  - {advise: "If the host has sent no CSR, its kubelet's journal says why. On OpenShift 3 the unit is origin-node or atomic-openshift-node."}
  example: 'Could not find csr for nodes: w0.example.com'
- code: node-not-registered
  from: [anyone]
  match: 'Instances failed to join the kubernetes cluster'
  error-after: null
  silence: 20m
  headline: The instances of a node group do not join
  why: The message names no cause. The kubelet may not start, may not reach the API, or its IAM role may not be mapped in the cluster.
  fix: [collect: journal]
  example: 'NodeCreationFailure: Instances failed to join the kubernetes cluster'

- code: node-network-not-ready
  title: A node has no network plugin yet
  meaning: >-
    A Node is NotReady until the network plugin's pod on it has written its configuration. That takes a minute or two on
    a new node. From OpenShift 4.14 those pods need CSRs of their own.
  area: network
  error-after: 10m
  silence: 1m
  ended-by: []
  symptom-of: csr
  yields-to: *any-reason
  match: 'NetworkPluginNotReady[^"]*'
  headline: The node<< {host}>> has no network plugin yet
  why: That is normal until the plugin's pod has started on a registered node. For longer, that pod fails, or no plugin is installed.
  impact: The Node is NotReady, and runs only pods on the host's network.
  fix:
  - {look: "Check that the Node exists, and read the log of the network plugin's pod on it.", words: get pods -A -o wide}
  example: '"Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized"'
  near-miss: 'NetworkReady=true'

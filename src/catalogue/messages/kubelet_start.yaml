# A kubelet exits at its start, or does not start the control plane's static pods.
defaults:
  from: [kubelet]
  distinctive: true
  topic: csr
  area: node
  silence: 2m
  ended-by: [client-certificate-in-use]
entries:
- code: kubelet-has-no-credentials
  title: A kubelet has no usable certificate, and no way to ask for one
  meaning: >-
    A kubelet whose client certificate has expired or is missing turns to its bootstrap kubeconfig. kubeadm removes that
    file after the join. The kubelet then exits, and sends no CSR.
  area: certificates
  match: '(?:unable to load bootstrap kubeconfig|[Ff]ailed to run Kubelet: invalid kubeconfig): (?<error>.*)'
  headline: The kubelet<< of {host}>> exits without a usable client certificate or bootstrap kubeconfig
  why: '<<Its client certificate expired at {expiry}. >>It sends no CSR, so there is nothing to approve. The error is: {error}.'
  impact: The node is NotReady. On a control-plane host, nothing restarts kube-apiserver.
  fix:
  - change: Make a new kubelet.conf for this node. With kubeadm, run kubeadm kubeconfig user --org system:nodes --client-name system:node:NAME on a control-plane host, or join a worker again.
    on: other
  - {change-on-node: "Move the old kubelet-client files out of the kubelet's pki folder, put kubelet.conf in place, and restart the kubelet.", on: other}
  - {renew: "If the control plane's certificates have expired too, renew them.", on: kubeadm}
  - {change-on-node: "Copy /etc/kubernetes/kubeconfig from a Ready node, and restart the kubelet. Then approve its client CSR.", on: openshift}
  verify: &node-ready {look: The node is Ready., words: get nodes}
  example: 'failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory'
  near-miss: Use the bootstrap credentials to request a cert
- code: kubelet-has-no-credentials
  match: '(?:failed to initialize (?:client )?certificate (?:manager|store)|[Ff]ailed to run Kubelet).*?could not convert data from "(?<path>[^"\\]+)" into cert/key pair'
  headline: The kubelet<< of {host}>> exits, because a certificate file is damaged
  why: '{path} holds no certificate and key, as after a full disk or a power failure. The kubelet sends no CSR while the file is there.'
  fix: [change-on-node: "Move {path} away, and restart the kubelet. It then asks for a new certificate, which may need approval."]
  example: 'failed to run Kubelet: failed to initialize client certificate manager: could not convert data from "/var/lib/kubelet/pki/kubelet-client-current.pem" into cert/key pair: tls: failed to find any PEM data'

- code: kubelet-exits
  title: A kubelet exits at its start
  meaning: >-
    The kubelet stops before it calls the API, so no CSR exists. Its last line names a setting, a file, the container
    runtime or the host's cgroups. On a control-plane host it starts no kube-apiserver either.
  yields-to: [kubelet-has-no-credentials, kubelet-exits]
  match: '(?<error>[Rr]unning with swap on is not supported)'
  headline: The kubelet<< of {host}>> exits at its start
  why: 'The error is: {error}.'
  impact: The node is not Ready, and sends no CSR. On a control-plane host, kube-apiserver is not started.
  fix: [change-on-node: "Turn swap off, and remove it from /etc/fstab. Or set failSwapOn to false in the kubelet's configuration."]
  verify: *node-ready
  example: 'failed to run Kubelet: running with swap on is not supported, please disable swap'
  near-miss: 'Started kubelet'
- code: kubelet-exits
  match: '(?<error>kubelet cgroup driver: "\w+" is different from \w+ cgroup driver: "\w+")'
  fix: [change-on-node: "Give the kubelet and the container runtime the same cgroup driver, and restart both. On a systemd host that is systemd."]
  example: 'failed to run Kubelet: misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"'
- code: kubelet-exits
  match: '(?<error>failed to parse kubelet flag: .*)'
  fix: [change-on-node: "Remove or correct the flag in the kubelet's systemd unit and its environment files. An update removes old flags."]
  example: '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
- code: kubelet-exits
  distinctive: false
  match: '^(?:Error: )?(?<error>unknown flag: --\S+)'
  fix: [change-on-node: "Remove the flag from the kubelet's systemd unit and its environment files. An update removes old flags."]
  example: 'unknown flag: --allow-privileged'
- code: kubelet-exits
  match: '(?<error>unknown .kubernetes\.io. or .k8s\.io. labels specified with --node-labels: \[[^\]]*\])'
  fix: [change-on-node: "Remove that label from --node-labels. A kubelet may not set it, so label the Node through the API after the join."]
  example: 'unknown ''kubernetes.io'' or ''k8s.io'' labels specified with --node-labels: [node-role.kubernetes.io/infra]'
- code: kubelet-exits
  match: &exit
  - '[Ff]ailed to run Kubelet: (?<error>.*)'
  - '"Failed to run kubelet" err="(?<error>.*)'
  - '(?<error>[Ff]ailed to (?:start ContainerManager|start cAdvisor|validate kubelet (?:flags|configuration)|construct kubelet dependencies|create kubelet: ).*)'
  - 'msg="kubelet exited: (?<error>.*)'
  and: 'runtime\.v1|validate service connection|docker version|Docker daemon|container runtime|container-runtime-endpoint|(?:crio|containerd|dockershim|cri-dockerd)\.sock'
  fix: [change-on-node: "Check that the container runtime runs, that its CRI plugin is on and recent enough, and that the kubelet has its socket. The runtime's journal says why it fails."]
  example: 'failed to run Kubelet: validate service connection: CRI v1 runtime API is not implemented for endpoint "unix:///run/containerd/containerd.sock"'
- code: kubelet-exits
  match: *exit
  fix: [change-on-node: "Correct the file, the setting or the part of the host that the error names, and restart the kubelet."]
  example: '"command failed" err="failed to run Kubelet: mountpoint for cpu not found"'
# Until kubeadm has written the file, a new host logs this without any fault.
- code: kubelet-exits
  match: '(?<error>failed to load [Kk]ubelet config file.*?(?:no such file or directory|$))'
  severity: warning
  fix:
  - {advise: "kubeadm init or join writes the file, and the kubelet restarts until then. If that command has failed, its own error is the cause.", on: other}
  - change-on-node: Otherwise restore or correct the file, and restart the kubelet.
  example: 'failed to load Kubelet config file /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory'
- code: kubelet-exits
  distinctive: false
  match: ['"command failed" err="(?<error>.*)', '"command failed" err=(?<error>.*)', '^Error: (?<error>(?:failed to run |failed to construct |failed to load |failed to validate |failed to parse |failed to set |invalid configuration|unknown command).*)']
  fix: [change-on-node: "Correct the file, the setting or the part of the host that the error names, and restart the kubelet."]
  example: '"command failed" err="failed to set feature gates from initial flags-based config: unrecognized feature gate: Old"'
- code: kubelet-exits
  from: [anyone]
  match: '(?<error>Dependency failed for (?:kubelet\.service|Kubernetes Kubelet)|kubelet\.service: Failed (?:to (?:load environment files|execute|locate)|at step)[^"]*)'
  silence: 20m
  headline: systemd does not start the kubelet
  fix:
  - {look-on-node: "Find the unit that has failed or the file that is missing. The kubelet needs the container runtime and the node's address.", words: systemctl --failed; sudo journalctl -b -p err --no-pager}
  example: Dependency failed for Kubernetes Kubelet.
- code: kubelet-exits
  from: [anyone]
  match:
  - 'kubelet\.service: [Mm]ain process exited, code=exited, status=[1-9]\w*'
  - 'ExecStart=\S+kubelet .*code=exited, status=[1-9]\w*'
  - 'localhost:10248/healthz.*connection refused|127\.0\.0\.1:10248/healthz.*connection refused|The kubelet is not healthy after'
  severity: warning
  area: unknown
  silence: 1m
  yields-to: [kubelet-exits, kubelet-has-no-credentials, csr-not-filed, no-client-certificate]
  headline: The kubelet does not stay up
  why: The message does not show why. The kubelet's journal has the reason, in the last line before each exit.
  fix: [collect: journal]
  example: 'kubelet.service: Main process exited, code=exited, status=1/FAILURE'

- code: static-pod-not-started
  title: The kubelet cannot start a static pod's container
  meaning: >-
    The container never runs, so it has no log. The kubelet cannot read the manifest, pull an image, or make the pod's
    sandbox or container.
  topic: apiserver
  ended-by: []
  silence: 6m
  error-after: 1m
  match:
  - '(?<error>[Ff]ailed to create (?:pod )?sandbox.*)'
  - '(?<error>[Ff]ailed to "CreatePodSandbox".*)'
  - '(?<error>[Ff]ailed to "StartContainer" for "(?:kube-apiserver|etcd)" with (?:ErrImage|ImagePull|InvalidImage|CreateContainer|RunContainer).*)'
  - 'CreatePodSandbox for pod \S+ failed(?:" err="|: )(?<error>.*)'
  # A user's pod may be called etcd-0 too.
  and: '(?:kube-system|openshift-etcd|openshift-kube-apiserver)/(?<pod>(?:bootstrap-)?kube-apiserver-[\w.-]+|etcd-[\w.-]+)"|[ "=](?<name>(?:bootstrap-)?kube-apiserver-[\w.-]+|etcd-[\w.-]+)_(?:kube-system|openshift-)'
  unless: '(?:apiserver|etcd)-(?:operator|guard|quorum)|pod network|CNI|already exists|name is reserved|already in use|[Dd]eadline|canceled|not found\\*"|services have not yet been read'
  headline: The kubelet<< of {host}>> cannot start <<{pod}>><<{name}>>
  why: 'The container never runs, so it has no log. The error is: {error}.'
  impact: This host serves no API.
  fix: [change-on-node: "Correct what the error names. For an image, check the registry, the proxy and the pull secret. The runtime's own configuration names the pause image."]
  example: '"Error syncing pod, skipping" err="failed to \"CreatePodSandbox\" for \"kube-apiserver-m0_kube-system(1a)\" with CreatePodSandboxError: failed to get sandbox image"'
  near-miss: '"Error syncing pod, skipping" err="failed to \"CreatePodSandbox\" for \"web-1_shop(1a)\" with CreatePodSandboxError"'
- code: static-pod-not-started
  match: '(?:Could not|Can.t) process (?:manifest|config) file.*?(?<path>/\S*(?:kube-apiserver|etcd)[\w.-]*\w).*?(?<error>couldn.t parse as pod.*|invalid pod.*)'
  error-after: null
  headline: The kubelet<< of {host}>> cannot read {path}
  why: 'The manifest is no valid pod, so no container starts. The error is: {error}.'
  fix: [change-on-node: "Correct the manifest. Keep copies of it outside its folder, because the kubelet reads every file there."]
  example: '"Could not process manifest file" err="/etc/kubernetes/manifests/kube-apiserver.yaml: couldn''t parse as pod(yaml: line 20: did not find expected key)"'
- code: static-pod-not-started
  from: [anyone]
  match: '[Ss]and[Bb]ox.*open (?<path>/\S*resolv\.conf): no such file or directory'
  error-after: null
  headline: A kubelet cannot start any pod, because {path} is missing
  why: The kubelet reads that file for each pod's sandbox, also for static pods such as kube-apiserver or a local proxy to the API.
  impact: No pod starts on this node.
  fix: [change-on-node: "Start systemd-resolved, or point resolvConf in the kubelet's configuration at a file that exists."]
  example: 'Failed to create pod sandbox: open /run/systemd/resolve/resolv.conf: no such file or directory'

- code: etcd-backs-off
  title: etcd's container keeps exiting
  meaning: kube-apiserver exits about 20 seconds after its start if no etcd member answers. etcd's own log has the reason.
  topic: apiserver
  from: [anyone]
  area: etcd
  severity: warning
  ended-by: []
  silence: 6m
  yields-to: [etcd-exits]
  match: 'ack-off \S+ restarting failed container=etcd(?:-member)? pod=(?<pod>[a-z0-9.-]+)_(?:kube-system|openshift-etcd)'
  headline: etcd keeps exiting in {pod}
  why: The message does not show why.
  impact: If no other member has a quorum, kube-apiserver exits too.
  fix: [{log: Read the last lines of etcd's log., in: etcd}]
  example: back-off 5m0s restarting failed container=etcd pod=etcd-m0_kube-system(1a)
  near-miss: back-off 5m0s restarting failed container=etcd-metrics pod=etcd-m0_openshift-etcd(1a)

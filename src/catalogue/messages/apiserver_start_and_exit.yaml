# How a run of kube-apiserver begins and ends. A line of klog's level F is an exit too.
defaults:
  from: [apiserver]
  distinctive: true
entries:
- means: server-exit
  match:
  - 'msg="apiserver exited: (?<error>.*)"'
  - 'service kube-apiserver exited with error: (?<error>.*)'
  - '^(?<error>Error creating leases: .*)'
  example: 'level=fatal msg="apiserver exited: the reason"'
- means: exit
  match:
  - '"command failed" err=(?<error>.*)'
  - '^Error: (?<error>.*)'
  - '^(?<error>(?:panic: |fatal error: |SIGQUIT: |SIGABRT: |SIGSEGV: |SIGBUS: |SIGILL: |runtime: failed to create new OS thread|runtime/cgo: pthread_create failed).*)'
  - '^(?<error>PostStartHook "[^"]+" failed.*)'
  # A record in JSON has no level F.
  - '^(?<error>(?:Invalid CORS allowed origin|Reconciler not implemented|Couldn.t open admission plugin|Error creating storage factory|Error reading from cloud configuration|Unable to perform initial (?:IP|service nodePort)).*)'
  example: '"command failed" err="the reason"'
- means: server-starts
  match: external host was not specified
  example: external host was not specified, using 192.0.2.1
- means: server-usage
  match: 'kube-apiserver \[flags\]$'
  example: kube-apiserver [flags]
- means: server-serves
  match: '^Serving securely on'
  example: Serving securely on [::]:6443
- means: flag-value
  match: '^FLAG: --(?<flag>[\w-]+)=(?<value>.*)'
  example: 'FLAG: --etcd-servers="[https://192.0.2.1:2379]"'

# The server loads its key pairs in a fixed order. After each of these lines, the next pair is that of `flag`.
- {means: names-flag, distinctive: false, flag: tls-cert-file, match: '^"Golang settings"|^Version: v1\.', example: 'Version: v1.34.3'}
- {means: key-pair-loaded, distinctive: false, match: '[Ll]oaded a new cert/key pair', example: '"Loaded a new cert/key pair"'}
- means: names-flag
  distinctive: false
  match: 'caches to sync.*node_authorizer'
  example: '"Waiting for caches to sync" controller="node_authorizer"'
- means: names-flag
  distinctive: false
  flag: etcd-certfile
  match: '^Loaded \d+ validating admission controller|^Using reconciler: '
  example: 'Using reconciler: none'
- means: names-flag
  distinctive: false
  flag: proxy-client-cert-file
  match: '^Skipping API '
  example: Skipping API apiregistration.k8s.io/v1beta1 because it has no resources.

# Go's connection errors. An entry names one row of `to` and some of `fails`, and `from` says who calls.

# What is called. The first pattern that matches gives the captures.
to:
  api:
  - '(?<address>(?:[\w.-]+|\[[0-9a-f:]+\]):1?6443)\b'
  # People mask a part of the name.
  - '[>*\]]:6443/'
  - 'Failed (?:to )?connect to (?<address>[\w.-]+ port 6443)'
  # On another port, the path shows it. An aggregated server has other groups.
  - 'https?://(?<address>[\w.:\[\]-]+)/(?:api/v1/(?:nodes|pods|services|namespaces|endpoints)|(?:api|apis|version)\?timeout=|apis/(?:coordination|certificates|storage|node)\.k8s\.io/)'
  - 'Unable to connect to the server|^error: (?:x509|tls)|for (?:the )?Kubernetes API'
  kubelet:
  - '(?<node>[\w.-]+|\[[0-9a-f:]+\]):10250\b'
  - 'error dialing backend'
  config-server:
  - '(?<address>(?:[\w.-]+|\[[0-9a-f:]+\]):22623)\b'
  - '://(?<address>[\w.:\[\]-]+)/(?:ignition|config/master|config/worker)\b'
  # gRPC's warning. Up to Kubernetes 1.26 the error stands on a line of its own.
  etcd:
  - 'createTransport failed to connect to \{(?:Addr: "|https?://)(?<address>[\w.:\[\]-]+)'
  - '\}\. Err: connection error: desc = "(?:transport: Error while dialing:? dial tcp (?<address>\S+:\d+):)?'

# How the call fails. The match is the capture `error`.
fails:
  refused: '[Cc]onnection refused|target machine actively refused it'
  # A failed call to the DNS server also matches `refused` or `time-out`, so put an entry with this row above those.
  no-name: 'lookup (?<name>[\w.-]+)(?: on \S+)?: (?:no such host|server misbehaving|Temporary failure in name resolution|[\w ]*not known|i/o timeout|(?:read|dial|write) udp \S+ [a-z/: ]+)'
  no-route: '[Nn]o route to host|network is unreachable|host is down'
  time-out: 'i/o timeout|[Cc]onnection timed out|TLS handshake timeout'
  # The caller gave up. The connection may have been made.
  deadline: 'context deadline exceeded|Client\.Timeout exceeded[\w ]*|operation timed out|did not properly respond|timeout awaiting response headers'
  eof: '\bEOF\b|connection reset by peer|forcibly closed by the remote host'
  proxy: 'proxyconnect tcp: [^"]*|(?:(?:Get|Post|Put|Patch) "?https://\S+|to the server): (?:Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out|Proxy Authentication Required)'
  not-tls: 'server gave HTTP response to HTTPS client|first record does not look like a TLS handshake|oversized record received'
  internal-error: 'remote error: tls: internal error'
  bad-certificate: 'remote error: tls: (?:bad certificate|unknown certificate authority|certificate required|expired certificate)'
  unknown-authority: 'x509: certificate signed by unknown authority'
  # The CA has the signer's name and another key, so it was made again.
  same-name-authority: 'x509: certificate signed by unknown authority \(possibly because of "(?:crypto/rsa: verification error|x509: ECDSA verification failure)"(?: while trying to verify candidate authority certificate "(?<authority>[^"\\]+)"\))?'
  # `expired` matches this too, so put an entry with this row above one with that.
  not-yet-valid: 'x509: certificate has expired or is not yet valid: current time (?<now>\S+) is before (?<start>[\w:+-]+)'
  expired: 'x509: certificate has expired(?: or is not yet valid)?(?:: current time \S+ is after (?<end>[\w:+-]+))?'
  wrong-name: 'x509: certificate is (?:valid for [^"]*?, not (?<wanted>[\w.:<>-]*[\w>])|not valid for any names)'
  no-ip: 'x509: cannot validate certificate for (?<wanted>\S+) because it doesn.t contain any IP SANs'

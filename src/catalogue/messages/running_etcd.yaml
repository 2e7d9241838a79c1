# What kube-apiserver logs about an etcd that it reaches. A headline follows "kube-apiserver crashes:" or "kube-apiserver logs a fault:".
defaults:
  from: [apiserver]
  topic: apiserver
  stops: true
  silence: 2m
  impact: The server cannot read or write any data through this member.
entries:
- code: etcd-certificate-not-yet-valid
  title: etcd's certificate is not yet valid, so a clock is wrong
  meaning: The clock of the server's host is behind, or the clock of the host that made the certificate was ahead. A renewal does not help.
  area: clock
  distinctive: true
  connection: true
  unless-ready: true
  to: etcd
  match: '(?<error>x509: certificate has expired or is not yet valid: current time \S+ is before [\w:+-]+)'
  headline: etcd's certificate is not yet valid, so a clock is wrong
  why: 'etcd answers<< at {address}>>, and the handshake fails: {error}.'
  fix: [change-on-node: "Compare date -u on all control-plane hosts. Correct the wrong clock, and keep it in step with NTP."]
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate has expired or is not yet valid: current time 2026-03-04T10:00:00Z is before 2026-03-04T15:00:00Z'
  near-miss: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate has expired or is not yet valid: current time 2026-03-04T10:00:00Z is after 2026-03-01T15:00:00Z'

- code: etcd-certificate-expired
  title: A certificate between the server and etcd has expired
  meaning: etcd answers, and the TLS handshake fails. The server exits after about 20 seconds, or is not ready.
  area: certificates
  distinctive: true
  connection: true
  unless-ready: true
  to: etcd
  fails: [expired]
  headline: etcd's serving certificate has expired
  why: 'etcd answers<< at {address}>>, and the handshake fails: {error}.'
  fix: [renew: "Check the clocks. If they are right, renew etcd's certificates."]
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate has expired or is not yet valid'
  near-miss: 'Get "https://sso": x509: certificate has expired or is not yet valid'
- code: etcd-certificate-expired
  flag: etcd-certfile
  to: etcd
  match: '(?<error>remote error: tls: expired certificate)'
  headline: etcd refuses its client certificate as expired
  fix: [renew: "Check the clocks. If they are right, renew the server's client certificate for etcd."]
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: remote error: tls: expired certificate'

- code: etcd-certificate-untrusted
  title: The server does not accept etcd's certificate
  meaning: >-
    etcd runs and answers. The CA in --etcd-cafile did not sign its certificate, or the certificate lacks the address or is
    not for a server. An empty CA file gives the same error as a wrong one.
  area: certificates
  setting: certificates
  distinctive: true
  connection: true
  unless-ready: true
  flag: etcd-cafile
  to: etcd
  fails: [unknown-authority]
  headline: it does not trust etcd's certificate
  why: 'etcd answers<< at {address}>>, and the handshake fails: {error}. The file of --etcd-cafile is empty or has another CA. The log does not show which side has changed.'
  fix:
  - {look: "The etcd operator makes both the CA and the certificate. See what it reports.", words: get clusteroperator etcd, on: standalone}
  - edit: Give the server the CA that signed etcd's serving certificate, or give etcd a certificate from the server's CA.
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate signed by unknown authority'
  near-miss: 'Get "https://sso": x509: certificate signed by unknown authority'
- code: etcd-certificate-untrusted
  flag: etcd-servers
  setting: etcd
  to: etcd
  fails: [wrong-name, no-ip]
  headline: etcd's certificate is not for the address that it calls
  why: 'etcd answers<< at {address}>>, and the handshake fails: {error}.'
  fix:
  - change: If the host's address has changed, issue etcd's serving certificate again for the new one.
  - edit: Otherwise call etcd by a name or an address that its certificate has.
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate is valid for 192.0.2.9, not 192.0.2.1'
- code: etcd-certificate-untrusted
  flag: null
  to: etcd
  match: '(?<error>x509: [^"\\]+)'
  headline: it does not accept etcd's certificate
  why: 'etcd answers<< at {address}>>, and the handshake fails: {error}.'
  fix: [change: "Issue etcd's serving certificate again, for server authentication and without that defect."]
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: x509: certificate specifies an incompatible key usage'

- code: etcd-refuses-certificate
  title: etcd refuses the server's client certificate
  meaning: The certificate is absent, has expired, or comes from a CA that etcd does not trust. etcd 3.4 gives one answer for all three.
  area: certificates
  setting: certificates
  distinctive: true
  connection: true
  unless-ready: true
  flag: etcd-certfile
  to: etcd
  match: '(?<error>remote error: tls: (?:bad certificate|unknown certificate(?: authority)?|certificate required|unsupported certificate))'
  headline: etcd refuses its client certificate
  why: 'etcd answers<< at {address}>> with: {error}. The certificate of --etcd-certfile is absent, has expired, or is from a CA that etcd does not trust.'
  fix:
  - {log: Find "rejected connection" in etcd's log. That line says which it is., in: etcd}
  - edit: Give the server a current client certificate from the CA of etcd's --trusted-ca-file.
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: connection error: desc = "error reading server preface: remote error: tls: bad certificate"'
  near-miss: 'http: TLS handshake error from 192.0.2.5:40000: remote error: tls: bad certificate'

- code: egress-proxy-down
  title: The server's egress proxy does not answer
  meaning: The egress selector sends the calls to etcd through a Konnectivity socket. The failed dial shows nothing about etcd.
  area: network
  distinctive: true
  connection: true
  unless-ready: true
  flag: egress-selector-config-file
  match: 'createTransport failed to connect to \{Addr: "(?<address>[\w.\[\]:-]+:\d+)".*dial unix (?<socket>\S+): (?<error>[\w :]+)'
  headline: the proxy through which it calls etcd does not answer
  why: 'The egress selector sends the calls to {address} through the socket {socket}, and that fails: {error}. It shows nothing about etcd.'
  fix:
  - change: Start the Konnectivity server that makes this socket, and check that both containers mount its folder.
  - edit: Or let the etcd entry of the egress selector use the protocol Direct.
  example: 'createTransport failed to connect to {Addr: "192.0.2.1:2379"}. Err: dial unix /run/konnectivity.socket: connect: no such file or directory'
  near-miss: 'createTransport failed to connect to {Addr: "/run/kms.sock"}. Err: dial unix /run/kms.sock: connect: no such file or directory'

- code: etcd-out-of-space
  title: etcd has reached its quota, and refuses all writes
  meaning: >-
    etcd raises the alarm NOSPACE, and then allows only reads and deletions. The servers may stay ready. The alarm lasts until
    a person disarms it.
  area: etcd
  distinctive: true
  match: 'etcdserver: mvcc: database space exceeded'
  headline: etcd is full, and refuses all writes
  why: 'etcd has reached its quota and raised the alarm NOSPACE. It answers: mvcc: database space exceeded.'
  impact: Nothing can be created or changed, and leases are not renewed.
  fix:
  - advise: Find the kind of object that has grown, such as Events or Secrets, and stop what creates them.
  - change: Delete what is not needed. Then compact etcd, run etcdctl defrag on one member at a time, and run etcdctl alarm disarm.
  verify: {advise: "etcdctl alarm list prints nothing, and a write succeeds."}
  example: '"Failed to update lease" err="etcdserver: mvcc: database space exceeded"'
  near-miss: 'etcdserver: mvcc: required revision has been compacted'
- code: etcd-out-of-space
  from: [kubelet]
  distinctive: false
  match: 'etcdserver: mvcc: database space exceeded'
  example: '"Failed to update lease" err="etcdserver: mvcc: database space exceeded"'

- code: etcd-denies-access
  title: etcd's own authentication refuses the server
  meaning: With etcdctl auth enable, etcd takes the common name of the client certificate for a user, which needs a role.
  area: etcd
  match: '(?<error>etcdserver: (?:permission denied|user name is empty|authentication failed|invalid auth token))'
  headline: etcd denies it access
  why: 'The connection works, and etcd answers: {error}. So etcd''s own authentication is on.'
  impact: The server cannot read or write its data.
  fix: [change: "In etcd, give the user that the server's client certificate names a role with all keys, or turn etcd's authentication off."]
  example: 'unable to initialize clusterroles: etcdserver: permission denied'
  near-miss: 'open /etc/kubernetes/pki/ca.key: permission denied'

- code: etcd-times-out
  title: etcd answers that it cannot complete requests
  meaning: >-
    A member answers so if it has no quorum, or if its disk or the network between the members is too slow. A few such lines
    during the restart of a member do no harm.
  area: etcd
  silence: 1m
  many: 10
  yields-to: [etcd-exits]
  match: '(?<error>etcdserver: (?:request timed out|no leader|leader changed|too many requests|corrupt cluster|unhealthy cluster))'
  headline: etcd cannot complete its requests
  why: 'etcd answers: {error}. It has no quorum, or its disks or its network are too slow.'
  impact: Requests to the API fail or are slow.
  fix:
  - advise: Check that more than half of etcd's members run and reach each other.
  - {log: 'If they do, look for "slow fdatasync" and "took too long" in etcd''s log. A disk must sync in under 10 ms.', in: etcd}
  example: 'unable to refresh the service IP block: etcdserver: request timed out'
  near-miss: 'etcdserver: request is too large'

- code: etcd-not-answering
  title: The server gets no timely answer from etcd
  meaning: >-
    The readiness check gives etcd 2 seconds. etcd is down, frozen or slow, or this host is cut off from it. The server runs on,
    and is not ready.
  area: etcd
  distinctive: true
  unless-ready: true
  silence: 30s
  many: 2
  yields-to:
  - egress-proxy-down
  - etcd-certificate-expired
  - etcd-certificate-not-yet-valid
  - etcd-certificate-untrusted
  - etcd-connections-fail
  - etcd-denies-access
  - etcd-exits
  - etcd-refuses-certificate
  - etcd-times-out
  - etcd-tls-mismatch
  - too-many-open-files
  match: '\[-\]etcd(?:-readiness)? failed: (?<error>(?:error getting data from etcd|context deadline exceeded).*)'
  headline: etcd does not answer in time
  why: 'Its readiness check fails: {error}.'
  impact: The server is not ready, and its requests fail or are slow.
  fix: [{log: "Read etcd's log. Look for a stopped member or a slow disk. If etcd is well, check the network from this host.", in: etcd}]
  example: '[-]etcd failed: error getting data from etcd: context deadline exceeded'
  near-miss: '[-]etcd failed: etcd client connection not yet established'
- code: etcd-not-answering
  distinctive: false
  many: 5
  match: 'retrying of unary invoker failed.*?code = DeadlineExceeded'
  unless: 'x509: |tls: '
  why: Its calls to etcd end at their deadline.
  impact: Requests to the API fail or are slow.
  example: '"retrying of unary invoker failed" error="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'

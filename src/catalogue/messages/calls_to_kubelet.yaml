# What a failed call to a kubelet's port means. kubelet.yaml has the missing serving certificate.
defaults:
  from: [anyone]
  topic: csr
  severity: warning
  silence: 20m
  per: node
entries:
- code: kubelet-certificate-untrusted
  title: A client does not accept a kubelet's serving certificate
  meaning: >-
    The kubelet has a certificate. It is self-signed, has expired, lacks the address, or comes from a CA that the client
    does not have. Without serverTLSBootstrap a kubelet signs its own, and sends no CSR. OpenShift always sets that.
  area: certificates
  to: kubelet
  fails: [unknown-authority]
  headline: The kubelet<< of {host}>> has a serving certificate that a client does not accept
  why: 'The client''s error is: {error}.'
  impact: This client cannot read logs or metrics from the node.
  fix:
  - &self-signed
    advise: A kubelet signs its own certificate by default, and then no CSR exists. Set serverTLSBootstrap in the kubelet's configuration, restart it, and approve the serving CSRs.
    on: other
  - look: A kubelet never signs its own certificate here, so the client's CA bundle lacks the signer. For kube-apiserver that is kubelet-serving-ca, which these operators keep current.
    words: get clusteroperator kube-controller-manager kube-apiserver
    on: openshift
  example: 'Get "https://192.0.2.21:10250/metrics": x509: certificate signed by unknown authority'
  near-miss: 'Get "https://registry.example.com/v2/": x509: certificate signed by unknown authority'
- code: kubelet-certificate-untrusted
  to: kubelet
  fails: [no-ip]
  why: The client calls the kubelet by its address, and the certificate has no address in it.
  fix:
  - *self-signed
  - {advise: "The Node had no address when the certificate was issued, so a new serving CSR may be pending.", on: openshift}
  - {collect: csrs, on: openshift}
  example: 'Get "https://192.0.2.21:10250/metrics": x509: cannot validate certificate for 192.0.2.21 because it doesn''t contain any IP SANs'
- code: kubelet-certificate-untrusted
  to: kubelet
  fails: [wrong-name]
  why: 'The certificate lacks this name or address: {error}. If the address has changed, the new serving CSR may be pending.'
  fix: [collect: csrs]
  example: 'Get "https://192.0.2.21:10250/metrics": x509: certificate is valid for 192.0.2.20, not 192.0.2.21'
- code: kubelet-certificate-untrusted
  to: kubelet
  fails: [not-yet-valid]
  area: clock
  why: The caller's clock shows {now}, and the certificate starts at {start}, so a clock is wrong.
  fix: [change: "Compare date -u on the node and on the control-plane hosts, and correct the wrong clock."]
  example: 'error dialing backend: x509: certificate has expired or is not yet valid: current time 2026-04-08T02:15:02Z is before 2026-04-08T10:09:44Z'
- code: kubelet-certificate-untrusted
  to: kubelet
  fails: [expired]
  why: The certificate or its CA has expired<< at {end}>>, or a clock is wrong. A kubelet that rotates its certificate never offers an expired one.
  fix:
  - {change-on-node: "A self-signed certificate lasts one year. Remove kubelet.crt and kubelet.key, and restart the kubelet. Or set serverTLSBootstrap.", on: other}
  - collect: csrs
  example: 'error dialing backend: x509: certificate has expired or is not yet valid'

- code: kubelet-unreachable
  title: A client cannot connect to a kubelet
  meaning: >-
    Nothing answers on port 10250, so no certificate and no CSR is at fault. The kubelet does not run,
    the Node lists an address that the caller cannot reach, or a firewall is between them.
  area: network
  yields-to: [kubelet-exits, kubelet-has-no-credentials]
  to: kubelet
  fails: [no-name]
  headline: A client cannot connect to the kubelet<< of {host}>>
  why: 'The caller uses the node''s name, which does not resolve: {error}.'
  impact: Logs, exec and metrics fail for this node.
  fix: [change: "Give the name a DNS record, or put InternalIP first in the caller's --kubelet-preferred-address-types."]
  example: 'Get "https://node-a:10250/metrics": dial tcp: lookup node-a on 10.96.0.10:53: no such host'
  near-miss: 'Get "https://node-a:9100/metrics": dial tcp: lookup node-a on 10.96.0.10:53: no such host'
- code: kubelet-unreachable
  to: kubelet
  fails: [refused, no-route, time-out]
  why: 'The kubelet does not answer, so no certificate is at fault: {error}.'
  fix:
  - look: Check that the node is Ready, that the address is its own, and that no firewall blocks port 10250.
    words: get nodes -o wide
  example: 'error dialing backend: dial tcp 192.0.2.21:10250: connect: no route to host'

- code: kubelet-refuses-api
  title: A kubelet does not accept kube-apiserver's client certificate
  meaning: >-
    kube-apiserver shows a client certificate to each kubelet, which checks it against its client CA. On OpenShift that
    CA rotates after about 10 months. Up to 4.13 a paused MachineConfigPool does not get the new one.
  from: [kubelet]
  area: certificates
  per: null
  silence: 5m
  many: 10
  severity: error
  match: 'Unable to authenticate the request due to an error.*?(?<error>x509: certificate signed by unknown authority)'
  headline: The kubelet<< of {host}>> does not trust a caller's client certificate
  why: Its client CA did not sign the certificate. The message names no caller. kube-apiserver and the metrics collectors call a kubelet.
  impact: Logs, exec or metrics fail for this node. The node's own certificates are not at fault.
  fix:
  - look: The node's kubelet-ca.crt may lack the current kube-apiserver-to-kubelet-signer. Look for a paused or degraded pool, and let it update.
    words: get machineconfigpools -o custom-columns=NAME:.metadata.name,PAUSED:.spec.paused,DEGRADED:.status.degradedMachineCount
    on: openshift
  - {advise: "Check that the kubelet's clientCAFile has the CA of the server's --kubelet-client-certificate.", on: other}
  example: '"Unable to authenticate the request due to an error" err="verifying certificate SN=1 failed: x509: certificate signed by unknown authority"'
  near-miss: '"Unable to authenticate the request due to an error" err="invalid bearer token"'
- code: kubelet-refuses-api
  match: 'Unable to authenticate the request due to an error.*?(?<error>x509: certificate has expired[^"\]]*)'
  headline: The kubelet<< of {host}>> refuses a caller's client certificate for its dates
  why: 'The message names no caller. kube-apiserver and the metrics collectors call a kubelet. The error is: {error}.'
  fix:
  - advise: Check the node's clock.
  - {renew: "If it is right, renew the certificate that kube-apiserver shows to kubelets.", on: other}
  - {look: "If it is right, see why this operator does not renew the certificate.", words: get clusteroperator kube-apiserver, on: standalone}
  example: '"Unable to authenticate the request due to an error" err="x509: certificate has expired or is not yet valid"'
- code: kubelet-refuses-api
  from: [anyone]
  many: 0
  match:
  - 'the server has asked for the client to provide credentials \( ?pods/log'
  - 'unable to upgrade connection: Unauthorized'
  headline: A kubelet does not accept kube-apiserver's client certificate
  why: The API accepts the user and passes the request on. The kubelet answers 401, so kube-apiserver's certificate has expired or the kubelet lacks its CA.
  impact: Logs and exec fail for this node.
  fix:
  - look: The node's kubelet-ca.crt may lack the current kube-apiserver-to-kubelet-signer. Look for a paused or degraded pool, and let it update.
    words: get machineconfigpools -o custom-columns=NAME:.metadata.name,PAUSED:.spec.paused,DEGRADED:.status.degradedMachineCount
    on: openshift
  - {advise: "Check the dates of the server's --kubelet-client-certificate, and that the kubelet's clientCAFile has its CA.", on: other}
  example: 'error: unable to upgrade connection: Unauthorized'
- code: kubelet-refuses-api
  from: [client, other]
  many: 0
  area: authorization
  match: 'Forbidden \(user=(?<user>[\w:.@-]+), verb=\w+, resource=nodes, subresource(?:\(s\))?=\[?(?<part>\w+)'
  headline: A kubelet does not authorize {user}
  why: The kubelet asks RBAC whether its caller may use nodes/{part}, and {user} may not.
  impact: Logs, exec or metrics fail for this caller.
  fix: [change: "For kube-apiserver, set --kubelet-client-certificate and bind that certificate's user to the ClusterRole system:kubelet-api-admin. Never bind system:anonymous."]
  example: 'Error from server (Forbidden): Forbidden (user=kubernetes, verb=get, resource=nodes, subresource=proxy)'

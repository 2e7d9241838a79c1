# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_mgwhy_global_optspecs
    string join \n name= node= approval-script o/output= v/verbose release= at= fail-on= color= each h/help V/version
end

function __fish_mgwhy_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_mgwhy_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_mgwhy_using_subcommand
    set -l cmd (__fish_mgwhy_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c mgwhy -n "__fish_mgwhy_needs_command" -l name -d 'Show every rule\'s outcome, and the log lines, for this CSR' -r
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l node -d 'The same for this node: its name, a part of it, or an address. May be repeated' -r
complete -c mgwhy -n "__fish_mgwhy_needs_command" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l approval-script -d 'Print a bash script that compares each node\'s live CSR, shows it, and asks to approve it'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -s V -l version -d 'Print version'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "diagnose" -d 'Check both CSRs and kube-apiserver'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "csr" -d 'Say why CSRs are pending'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "apiserver" -d 'Say why kube-apiserver crashes, or whether it would'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "login" -d 'Say whether an OIDC token would be let in, and as whom'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "certs" -d 'Say which certificate is broken, what expires first, and how long the cluster may be off'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "compare" -d 'Say whether a fix worked: the report of AFTER, and what has changed since BEFORE'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "completions" -d 'Print a completion script'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "man" -d 'Print the man page'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "schema" -d 'Print the JSON Schema of a report'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "explain" -d 'Show a cause\'s manual page, or list the causes'
complete -c mgwhy -n "__fish_mgwhy_needs_command" -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l name -d 'Show every rule\'s outcome, and the log lines, for this CSR' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l node -d 'The same for this node: its name, a part of it, or an address. May be repeated' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l approval-script -d 'Print a bash script that compares each node\'s live CSR, shows it, and asks to approve it'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand diagnose" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l name -d 'Show every rule\'s outcome, and the log lines, for this CSR' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l node -d 'The same for this node: its name, a part of it, or an address. May be repeated' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l approval-script -d 'Print a bash script that compares each node\'s live CSR, shows it, and asks to approve it'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand csr" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -s n -l namespace -d 'Only this control plane: its namespace, or the hosted cluster\'s name' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l auth-config -d 'Use this AuthenticationConfiguration, alone or in place of the dump\'s own' -r -F
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l kubernetes -d 'Use plain Kubernetes\' rules of this release, such as 1.31, not OpenShift\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand apiserver" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l token -d 'A file with the ID token, or with only its claims as JSON; - for standard input' -r -F
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l jwks -d 'The issuer\'s key set, to check the signature' -r -F
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l discovery -d 'The issuer\'s discovery document' -r -F
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -s n -l namespace -d 'Only this control plane: its namespace, or the hosted cluster\'s name' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l auth-config -d 'Use this AuthenticationConfiguration, alone or in place of the dump\'s own' -r -F
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l kubernetes -d 'Use plain Kubernetes\' rules of this release, such as 1.31, not OpenShift\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand login" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand certs" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand compare" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand completions" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand man" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand schema" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -s o -l output -d 'How to print the report' -r -f -a "table\t''
json\t''
jsonl\t''
junit\t''
markdown\t''
reply\t''
html\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -l release -d 'The OpenShift release, such as 4.16.30, in place of the input\'s' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -l at -d 'The time to judge at, as RFC 3339 [default: when the dump was collected]' -r
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -l fail-on -d 'The least severity that gives exit code 1' -r -f -a "error\t''
warning\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -s v -l verbose -d 'Show every finding in full, with its evidence, and a row for every node'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -l each -d 'Give one report for each PATH, instead of taking all as pieces of one cluster'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -s h -l help -d 'Print help'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "diagnose" -d 'Check both CSRs and kube-apiserver'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "csr" -d 'Say why CSRs are pending'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "apiserver" -d 'Say why kube-apiserver crashes, or whether it would'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "login" -d 'Say whether an OIDC token would be let in, and as whom'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "certs" -d 'Say which certificate is broken, what expires first, and how long the cluster may be off'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "compare" -d 'Say whether a fix worked: the report of AFTER, and what has changed since BEFORE'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "completions" -d 'Print a completion script'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "man" -d 'Print the man page'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "schema" -d 'Print the JSON Schema of a report'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "explain" -d 'Show a cause\'s manual page, or list the causes'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand help; and not __fish_seen_subcommand_from diagnose csr apiserver login certs compare completions man schema explain help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c mgwhy -n "__fish_mgwhy_using_subcommand explain" -f -a "address-not-on-machine approved-but-not-signed approver-not-working awaiting-approver cause-unknown client-approval-disabled controller-manager-backs-off credential-plugin-fails csr-call-refused csr-denied csr-error-logged csr-not-authorized csr-not-filed csr-timed-out egress-ip-in-request external-ip-not-on-machine first-boot-fails host-has-no-machine host-has-no-name host-name-differs ignition-distrusts-server ignition-gets-no-config installation-lacks-workers internal-ip-not-on-machine join-certificate-invalid join-token-refused joined-too-late kubeadm-check-fails kubelet-call-fails kubelet-certificate-invalid kubelet-certificate-untrusted kubelet-distrusts-api kubelet-exits kubelet-has-no-credentials kubelet-refuses-api kubelet-unauthorized kubelet-unreachable machine-files-no-csr machine-has-no-addresses machine-has-no-instance machine-has-no-node machine-not-found machine-not-linked malformed-request no-client-certificate no-serving-certificate node-bootstraps-again node-has-no-address node-name-changed node-network-not-ready node-not-ready node-not-registered node-password-refused node-pool-lacks-nodes node-registration-refused not-retried old-nodes-bootstrap other-owner pending-limit-reached pending-outside-openshift provider-refuses-instance request-older-than-machine signer-cannot-sign signer-certificate-invalid signer-refused spelling-differs stale-machine superseded-request unknown-name-in-request virtual-ip-in-request windows-csr-refused admission-invalid api-behind-proxy api-certificate-invalid api-certificate-lacks-name api-certificate-untrusted api-name-unresolved api-turned-off api-unreachable apiserver-not-ready apiserver-restarts audit-backend-invalid audit-events-lost audit-log-unwritable audit-policy-invalid auth-config-invalid auth-config-unreadable auth-reload-failed authorization-invalid authorization-webhook-fails bootkube-fails bootkube-restarts bootstrap-api-down bootstrap-not-complete bootstrap-waits-for-etcd ca-configmap-missing ca-configmap-wrong-key ca-is-path ca-not-pem cannot-listen certificate-file-invalid certificate-forecast certificate-reload-failed certificate-renewal-overdue certificates-expired client-certificate-invalid client-certificate-unusable client-certificates-untrusted client-unauthorized clock-wrong control-plane-not-started conversion-webhook-fails crash-cause-unknown crash-recovered data-not-decodable data-not-decryptable disk-full disk-unwritable egress-proxy-down egress-selector-invalid encryption-config-invalid etcd-backs-off etcd-certificate-expired etcd-certificate-invalid etcd-certificate-not-yet-valid etcd-certificate-untrusted etcd-connections-fail etcd-denies-access etcd-exits etcd-not-answering etcd-not-ready etcd-out-of-space etcd-refuses-certificate etcd-times-out etcd-tls-mismatch etcd-unreachable etcd-volume-pending feature-gate-refused file-not-mounted file-unreadable flag-invalid ignition-files-expired image-pull-fails installation-files-mixed installation-not-complete installer-stops-early ip-family-mismatch issuer-ca-expired issuer-mismatch issuer-unreachable issuer-untrusted key-mismatch kms-key-unusable kms-unavailable login-refused login-user-unexpected logins-refused malformed-argument master-not-ready named-certificate-covers-api-int named-certificate-expiring named-certificate-invalid no-default-route no-kubeconfig no-route-to-api oauth-login-fails oauth-route-unreachable oidc-field-ignored oidc-flags-conflict oidc-setting-invalid oidc-setting-refused oom-killed operator-condition-pasted operator-degraded operator-unmanaged out-of-memory pod-network-broken pod-not-starting pod-unschedulable post-start-hook-failed probe-kills-apiserver quota-blocks-pod readiness-check-fails release-image-not-pulled required-object-missing rollout-stuck runtime-config-invalid self-signed-certificate-failed server-panics server-signalled server-told-to-stop service-account-key-invalid service-account-tokens-refused service-range-changed service-range-invalid setting-refused sidecar-not-ready start-up-task-fails static-pod-not-started thread-limit-reached tls-profile-invalid token-file-invalid token-has-quotes token-webhook-fails token-webhook-invalid too-many-open-files tracing-config-invalid unknown-flag unrecognised-crash volume-source-missing webhook-blocks-control-plane webhook-blocks-writes"

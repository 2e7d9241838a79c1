
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'mgwhy' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'mgwhy'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'mgwhy' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'Show every rule''s outcome, and the log lines, for this CSR')
            [CompletionResult]::new('--node', '--node', [CompletionResultType]::ParameterName, 'The same for this node: its name, a part of it, or an address. May be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--approval-script', '--approval-script', [CompletionResultType]::ParameterName, 'Print a bash script that compares each node''s live CSR, shows it, and asks to approve it')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('diagnose', 'diagnose', [CompletionResultType]::ParameterValue, 'Check both CSRs and kube-apiserver')
            [CompletionResult]::new('csr', 'csr', [CompletionResultType]::ParameterValue, 'Say why CSRs are pending')
            [CompletionResult]::new('apiserver', 'apiserver', [CompletionResultType]::ParameterValue, 'Say why kube-apiserver crashes, or whether it would')
            [CompletionResult]::new('login', 'login', [CompletionResultType]::ParameterValue, 'Say whether an OIDC token would be let in, and as whom')
            [CompletionResult]::new('certs', 'certs', [CompletionResultType]::ParameterValue, 'Say which certificate is broken, what expires first, and how long the cluster may be off')
            [CompletionResult]::new('compare', 'compare', [CompletionResultType]::ParameterValue, 'Say whether a fix worked: the report of AFTER, and what has changed since BEFORE')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the man page')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of a report')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show a cause''s manual page, or list the causes')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'mgwhy;diagnose' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'Show every rule''s outcome, and the log lines, for this CSR')
            [CompletionResult]::new('--node', '--node', [CompletionResultType]::ParameterName, 'The same for this node: its name, a part of it, or an address. May be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--approval-script', '--approval-script', [CompletionResultType]::ParameterName, 'Print a bash script that compares each node''s live CSR, shows it, and asks to approve it')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;csr' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'Show every rule''s outcome, and the log lines, for this CSR')
            [CompletionResult]::new('--node', '--node', [CompletionResultType]::ParameterName, 'The same for this node: its name, a part of it, or an address. May be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--approval-script', '--approval-script', [CompletionResultType]::ParameterName, 'Print a bash script that compares each node''s live CSR, shows it, and asks to approve it')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;apiserver' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Only this control plane: its namespace, or the hosted cluster''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'Only this control plane: its namespace, or the hosted cluster''s name')
            [CompletionResult]::new('--auth-config', '--auth-config', [CompletionResultType]::ParameterName, 'Use this AuthenticationConfiguration, alone or in place of the dump''s own')
            [CompletionResult]::new('--kubernetes', '--kubernetes', [CompletionResultType]::ParameterName, 'Use plain Kubernetes'' rules of this release, such as 1.31, not OpenShift''s')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;login' {
            [CompletionResult]::new('--token', '--token', [CompletionResultType]::ParameterName, 'A file with the ID token, or with only its claims as JSON; - for standard input')
            [CompletionResult]::new('--jwks', '--jwks', [CompletionResultType]::ParameterName, 'The issuer''s key set, to check the signature')
            [CompletionResult]::new('--discovery', '--discovery', [CompletionResultType]::ParameterName, 'The issuer''s discovery document')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Only this control plane: its namespace, or the hosted cluster''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'Only this control plane: its namespace, or the hosted cluster''s name')
            [CompletionResult]::new('--auth-config', '--auth-config', [CompletionResultType]::ParameterName, 'Use this AuthenticationConfiguration, alone or in place of the dump''s own')
            [CompletionResult]::new('--kubernetes', '--kubernetes', [CompletionResultType]::ParameterName, 'Use plain Kubernetes'' rules of this release, such as 1.31, not OpenShift''s')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;certs' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;compare' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;completions' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;man' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;schema' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;explain' {
            [CompletionResult]::new('address-not-on-machine', 'address-not-on-machine', [CompletionResultType]::ParameterValue, 'address-not-on-machine')
            [CompletionResult]::new('approved-but-not-signed', 'approved-but-not-signed', [CompletionResultType]::ParameterValue, 'approved-but-not-signed')
            [CompletionResult]::new('approver-not-working', 'approver-not-working', [CompletionResultType]::ParameterValue, 'approver-not-working')
            [CompletionResult]::new('awaiting-approver', 'awaiting-approver', [CompletionResultType]::ParameterValue, 'awaiting-approver')
            [CompletionResult]::new('cause-unknown', 'cause-unknown', [CompletionResultType]::ParameterValue, 'cause-unknown')
            [CompletionResult]::new('client-approval-disabled', 'client-approval-disabled', [CompletionResultType]::ParameterValue, 'client-approval-disabled')
            [CompletionResult]::new('controller-manager-backs-off', 'controller-manager-backs-off', [CompletionResultType]::ParameterValue, 'controller-manager-backs-off')
            [CompletionResult]::new('credential-plugin-fails', 'credential-plugin-fails', [CompletionResultType]::ParameterValue, 'credential-plugin-fails')
            [CompletionResult]::new('csr-call-refused', 'csr-call-refused', [CompletionResultType]::ParameterValue, 'csr-call-refused')
            [CompletionResult]::new('csr-denied', 'csr-denied', [CompletionResultType]::ParameterValue, 'csr-denied')
            [CompletionResult]::new('csr-error-logged', 'csr-error-logged', [CompletionResultType]::ParameterValue, 'csr-error-logged')
            [CompletionResult]::new('csr-not-authorized', 'csr-not-authorized', [CompletionResultType]::ParameterValue, 'csr-not-authorized')
            [CompletionResult]::new('csr-not-filed', 'csr-not-filed', [CompletionResultType]::ParameterValue, 'csr-not-filed')
            [CompletionResult]::new('csr-timed-out', 'csr-timed-out', [CompletionResultType]::ParameterValue, 'csr-timed-out')
            [CompletionResult]::new('egress-ip-in-request', 'egress-ip-in-request', [CompletionResultType]::ParameterValue, 'egress-ip-in-request')
            [CompletionResult]::new('external-ip-not-on-machine', 'external-ip-not-on-machine', [CompletionResultType]::ParameterValue, 'external-ip-not-on-machine')
            [CompletionResult]::new('first-boot-fails', 'first-boot-fails', [CompletionResultType]::ParameterValue, 'first-boot-fails')
            [CompletionResult]::new('host-has-no-machine', 'host-has-no-machine', [CompletionResultType]::ParameterValue, 'host-has-no-machine')
            [CompletionResult]::new('host-has-no-name', 'host-has-no-name', [CompletionResultType]::ParameterValue, 'host-has-no-name')
            [CompletionResult]::new('host-name-differs', 'host-name-differs', [CompletionResultType]::ParameterValue, 'host-name-differs')
            [CompletionResult]::new('ignition-distrusts-server', 'ignition-distrusts-server', [CompletionResultType]::ParameterValue, 'ignition-distrusts-server')
            [CompletionResult]::new('ignition-gets-no-config', 'ignition-gets-no-config', [CompletionResultType]::ParameterValue, 'ignition-gets-no-config')
            [CompletionResult]::new('installation-lacks-workers', 'installation-lacks-workers', [CompletionResultType]::ParameterValue, 'installation-lacks-workers')
            [CompletionResult]::new('internal-ip-not-on-machine', 'internal-ip-not-on-machine', [CompletionResultType]::ParameterValue, 'internal-ip-not-on-machine')
            [CompletionResult]::new('join-certificate-invalid', 'join-certificate-invalid', [CompletionResultType]::ParameterValue, 'join-certificate-invalid')
            [CompletionResult]::new('join-token-refused', 'join-token-refused', [CompletionResultType]::ParameterValue, 'join-token-refused')
            [CompletionResult]::new('joined-too-late', 'joined-too-late', [CompletionResultType]::ParameterValue, 'joined-too-late')
            [CompletionResult]::new('kubeadm-check-fails', 'kubeadm-check-fails', [CompletionResultType]::ParameterValue, 'kubeadm-check-fails')
            [CompletionResult]::new('kubelet-call-fails', 'kubelet-call-fails', [CompletionResultType]::ParameterValue, 'kubelet-call-fails')
            [CompletionResult]::new('kubelet-certificate-invalid', 'kubelet-certificate-invalid', [CompletionResultType]::ParameterValue, 'kubelet-certificate-invalid')
            [CompletionResult]::new('kubelet-certificate-untrusted', 'kubelet-certificate-untrusted', [CompletionResultType]::ParameterValue, 'kubelet-certificate-untrusted')
            [CompletionResult]::new('kubelet-distrusts-api', 'kubelet-distrusts-api', [CompletionResultType]::ParameterValue, 'kubelet-distrusts-api')
            [CompletionResult]::new('kubelet-exits', 'kubelet-exits', [CompletionResultType]::ParameterValue, 'kubelet-exits')
            [CompletionResult]::new('kubelet-has-no-credentials', 'kubelet-has-no-credentials', [CompletionResultType]::ParameterValue, 'kubelet-has-no-credentials')
            [CompletionResult]::new('kubelet-refuses-api', 'kubelet-refuses-api', [CompletionResultType]::ParameterValue, 'kubelet-refuses-api')
            [CompletionResult]::new('kubelet-unauthorized', 'kubelet-unauthorized', [CompletionResultType]::ParameterValue, 'kubelet-unauthorized')
            [CompletionResult]::new('kubelet-unreachable', 'kubelet-unreachable', [CompletionResultType]::ParameterValue, 'kubelet-unreachable')
            [CompletionResult]::new('machine-files-no-csr', 'machine-files-no-csr', [CompletionResultType]::ParameterValue, 'machine-files-no-csr')
            [CompletionResult]::new('machine-has-no-addresses', 'machine-has-no-addresses', [CompletionResultType]::ParameterValue, 'machine-has-no-addresses')
            [CompletionResult]::new('machine-has-no-instance', 'machine-has-no-instance', [CompletionResultType]::ParameterValue, 'machine-has-no-instance')
            [CompletionResult]::new('machine-has-no-node', 'machine-has-no-node', [CompletionResultType]::ParameterValue, 'machine-has-no-node')
            [CompletionResult]::new('machine-not-found', 'machine-not-found', [CompletionResultType]::ParameterValue, 'machine-not-found')
            [CompletionResult]::new('machine-not-linked', 'machine-not-linked', [CompletionResultType]::ParameterValue, 'machine-not-linked')
            [CompletionResult]::new('malformed-request', 'malformed-request', [CompletionResultType]::ParameterValue, 'malformed-request')
            [CompletionResult]::new('no-client-certificate', 'no-client-certificate', [CompletionResultType]::ParameterValue, 'no-client-certificate')
            [CompletionResult]::new('no-serving-certificate', 'no-serving-certificate', [CompletionResultType]::ParameterValue, 'no-serving-certificate')
            [CompletionResult]::new('node-bootstraps-again', 'node-bootstraps-again', [CompletionResultType]::ParameterValue, 'node-bootstraps-again')
            [CompletionResult]::new('node-has-no-address', 'node-has-no-address', [CompletionResultType]::ParameterValue, 'node-has-no-address')
            [CompletionResult]::new('node-name-changed', 'node-name-changed', [CompletionResultType]::ParameterValue, 'node-name-changed')
            [CompletionResult]::new('node-network-not-ready', 'node-network-not-ready', [CompletionResultType]::ParameterValue, 'node-network-not-ready')
            [CompletionResult]::new('node-not-ready', 'node-not-ready', [CompletionResultType]::ParameterValue, 'node-not-ready')
            [CompletionResult]::new('node-not-registered', 'node-not-registered', [CompletionResultType]::ParameterValue, 'node-not-registered')
            [CompletionResult]::new('node-password-refused', 'node-password-refused', [CompletionResultType]::ParameterValue, 'node-password-refused')
            [CompletionResult]::new('node-pool-lacks-nodes', 'node-pool-lacks-nodes', [CompletionResultType]::ParameterValue, 'node-pool-lacks-nodes')
            [CompletionResult]::new('node-registration-refused', 'node-registration-refused', [CompletionResultType]::ParameterValue, 'node-registration-refused')
            [CompletionResult]::new('not-retried', 'not-retried', [CompletionResultType]::ParameterValue, 'not-retried')
            [CompletionResult]::new('old-nodes-bootstrap', 'old-nodes-bootstrap', [CompletionResultType]::ParameterValue, 'old-nodes-bootstrap')
            [CompletionResult]::new('other-owner', 'other-owner', [CompletionResultType]::ParameterValue, 'other-owner')
            [CompletionResult]::new('pending-limit-reached', 'pending-limit-reached', [CompletionResultType]::ParameterValue, 'pending-limit-reached')
            [CompletionResult]::new('pending-outside-openshift', 'pending-outside-openshift', [CompletionResultType]::ParameterValue, 'pending-outside-openshift')
            [CompletionResult]::new('provider-refuses-instance', 'provider-refuses-instance', [CompletionResultType]::ParameterValue, 'provider-refuses-instance')
            [CompletionResult]::new('request-older-than-machine', 'request-older-than-machine', [CompletionResultType]::ParameterValue, 'request-older-than-machine')
            [CompletionResult]::new('signer-cannot-sign', 'signer-cannot-sign', [CompletionResultType]::ParameterValue, 'signer-cannot-sign')
            [CompletionResult]::new('signer-certificate-invalid', 'signer-certificate-invalid', [CompletionResultType]::ParameterValue, 'signer-certificate-invalid')
            [CompletionResult]::new('signer-refused', 'signer-refused', [CompletionResultType]::ParameterValue, 'signer-refused')
            [CompletionResult]::new('spelling-differs', 'spelling-differs', [CompletionResultType]::ParameterValue, 'spelling-differs')
            [CompletionResult]::new('stale-machine', 'stale-machine', [CompletionResultType]::ParameterValue, 'stale-machine')
            [CompletionResult]::new('superseded-request', 'superseded-request', [CompletionResultType]::ParameterValue, 'superseded-request')
            [CompletionResult]::new('unknown-name-in-request', 'unknown-name-in-request', [CompletionResultType]::ParameterValue, 'unknown-name-in-request')
            [CompletionResult]::new('virtual-ip-in-request', 'virtual-ip-in-request', [CompletionResultType]::ParameterValue, 'virtual-ip-in-request')
            [CompletionResult]::new('windows-csr-refused', 'windows-csr-refused', [CompletionResultType]::ParameterValue, 'windows-csr-refused')
            [CompletionResult]::new('admission-invalid', 'admission-invalid', [CompletionResultType]::ParameterValue, 'admission-invalid')
            [CompletionResult]::new('api-behind-proxy', 'api-behind-proxy', [CompletionResultType]::ParameterValue, 'api-behind-proxy')
            [CompletionResult]::new('api-certificate-invalid', 'api-certificate-invalid', [CompletionResultType]::ParameterValue, 'api-certificate-invalid')
            [CompletionResult]::new('api-certificate-lacks-name', 'api-certificate-lacks-name', [CompletionResultType]::ParameterValue, 'api-certificate-lacks-name')
            [CompletionResult]::new('api-certificate-untrusted', 'api-certificate-untrusted', [CompletionResultType]::ParameterValue, 'api-certificate-untrusted')
            [CompletionResult]::new('api-name-unresolved', 'api-name-unresolved', [CompletionResultType]::ParameterValue, 'api-name-unresolved')
            [CompletionResult]::new('api-turned-off', 'api-turned-off', [CompletionResultType]::ParameterValue, 'api-turned-off')
            [CompletionResult]::new('api-unreachable', 'api-unreachable', [CompletionResultType]::ParameterValue, 'api-unreachable')
            [CompletionResult]::new('apiserver-not-ready', 'apiserver-not-ready', [CompletionResultType]::ParameterValue, 'apiserver-not-ready')
            [CompletionResult]::new('apiserver-restarts', 'apiserver-restarts', [CompletionResultType]::ParameterValue, 'apiserver-restarts')
            [CompletionResult]::new('audit-backend-invalid', 'audit-backend-invalid', [CompletionResultType]::ParameterValue, 'audit-backend-invalid')
            [CompletionResult]::new('audit-events-lost', 'audit-events-lost', [CompletionResultType]::ParameterValue, 'audit-events-lost')
            [CompletionResult]::new('audit-log-unwritable', 'audit-log-unwritable', [CompletionResultType]::ParameterValue, 'audit-log-unwritable')
            [CompletionResult]::new('audit-policy-invalid', 'audit-policy-invalid', [CompletionResultType]::ParameterValue, 'audit-policy-invalid')
            [CompletionResult]::new('auth-config-invalid', 'auth-config-invalid', [CompletionResultType]::ParameterValue, 'auth-config-invalid')
            [CompletionResult]::new('auth-config-unreadable', 'auth-config-unreadable', [CompletionResultType]::ParameterValue, 'auth-config-unreadable')
            [CompletionResult]::new('auth-reload-failed', 'auth-reload-failed', [CompletionResultType]::ParameterValue, 'auth-reload-failed')
            [CompletionResult]::new('authorization-invalid', 'authorization-invalid', [CompletionResultType]::ParameterValue, 'authorization-invalid')
            [CompletionResult]::new('authorization-webhook-fails', 'authorization-webhook-fails', [CompletionResultType]::ParameterValue, 'authorization-webhook-fails')
            [CompletionResult]::new('bootkube-fails', 'bootkube-fails', [CompletionResultType]::ParameterValue, 'bootkube-fails')
            [CompletionResult]::new('bootkube-restarts', 'bootkube-restarts', [CompletionResultType]::ParameterValue, 'bootkube-restarts')
            [CompletionResult]::new('bootstrap-api-down', 'bootstrap-api-down', [CompletionResultType]::ParameterValue, 'bootstrap-api-down')
            [CompletionResult]::new('bootstrap-not-complete', 'bootstrap-not-complete', [CompletionResultType]::ParameterValue, 'bootstrap-not-complete')
            [CompletionResult]::new('bootstrap-waits-for-etcd', 'bootstrap-waits-for-etcd', [CompletionResultType]::ParameterValue, 'bootstrap-waits-for-etcd')
            [CompletionResult]::new('ca-configmap-missing', 'ca-configmap-missing', [CompletionResultType]::ParameterValue, 'ca-configmap-missing')
            [CompletionResult]::new('ca-configmap-wrong-key', 'ca-configmap-wrong-key', [CompletionResultType]::ParameterValue, 'ca-configmap-wrong-key')
            [CompletionResult]::new('ca-is-path', 'ca-is-path', [CompletionResultType]::ParameterValue, 'ca-is-path')
            [CompletionResult]::new('ca-not-pem', 'ca-not-pem', [CompletionResultType]::ParameterValue, 'ca-not-pem')
            [CompletionResult]::new('cannot-listen', 'cannot-listen', [CompletionResultType]::ParameterValue, 'cannot-listen')
            [CompletionResult]::new('certificate-file-invalid', 'certificate-file-invalid', [CompletionResultType]::ParameterValue, 'certificate-file-invalid')
            [CompletionResult]::new('certificate-forecast', 'certificate-forecast', [CompletionResultType]::ParameterValue, 'certificate-forecast')
            [CompletionResult]::new('certificate-reload-failed', 'certificate-reload-failed', [CompletionResultType]::ParameterValue, 'certificate-reload-failed')
            [CompletionResult]::new('certificate-renewal-overdue', 'certificate-renewal-overdue', [CompletionResultType]::ParameterValue, 'certificate-renewal-overdue')
            [CompletionResult]::new('certificates-expired', 'certificates-expired', [CompletionResultType]::ParameterValue, 'certificates-expired')
            [CompletionResult]::new('client-certificate-invalid', 'client-certificate-invalid', [CompletionResultType]::ParameterValue, 'client-certificate-invalid')
            [CompletionResult]::new('client-certificate-unusable', 'client-certificate-unusable', [CompletionResultType]::ParameterValue, 'client-certificate-unusable')
            [CompletionResult]::new('client-certificates-untrusted', 'client-certificates-untrusted', [CompletionResultType]::ParameterValue, 'client-certificates-untrusted')
            [CompletionResult]::new('client-unauthorized', 'client-unauthorized', [CompletionResultType]::ParameterValue, 'client-unauthorized')
            [CompletionResult]::new('clock-wrong', 'clock-wrong', [CompletionResultType]::ParameterValue, 'clock-wrong')
            [CompletionResult]::new('control-plane-not-started', 'control-plane-not-started', [CompletionResultType]::ParameterValue, 'control-plane-not-started')
            [CompletionResult]::new('conversion-webhook-fails', 'conversion-webhook-fails', [CompletionResultType]::ParameterValue, 'conversion-webhook-fails')
            [CompletionResult]::new('crash-cause-unknown', 'crash-cause-unknown', [CompletionResultType]::ParameterValue, 'crash-cause-unknown')
            [CompletionResult]::new('crash-recovered', 'crash-recovered', [CompletionResultType]::ParameterValue, 'crash-recovered')
            [CompletionResult]::new('data-not-decodable', 'data-not-decodable', [CompletionResultType]::ParameterValue, 'data-not-decodable')
            [CompletionResult]::new('data-not-decryptable', 'data-not-decryptable', [CompletionResultType]::ParameterValue, 'data-not-decryptable')
            [CompletionResult]::new('disk-full', 'disk-full', [CompletionResultType]::ParameterValue, 'disk-full')
            [CompletionResult]::new('disk-unwritable', 'disk-unwritable', [CompletionResultType]::ParameterValue, 'disk-unwritable')
            [CompletionResult]::new('egress-proxy-down', 'egress-proxy-down', [CompletionResultType]::ParameterValue, 'egress-proxy-down')
            [CompletionResult]::new('egress-selector-invalid', 'egress-selector-invalid', [CompletionResultType]::ParameterValue, 'egress-selector-invalid')
            [CompletionResult]::new('encryption-config-invalid', 'encryption-config-invalid', [CompletionResultType]::ParameterValue, 'encryption-config-invalid')
            [CompletionResult]::new('etcd-backs-off', 'etcd-backs-off', [CompletionResultType]::ParameterValue, 'etcd-backs-off')
            [CompletionResult]::new('etcd-certificate-expired', 'etcd-certificate-expired', [CompletionResultType]::ParameterValue, 'etcd-certificate-expired')
            [CompletionResult]::new('etcd-certificate-invalid', 'etcd-certificate-invalid', [CompletionResultType]::ParameterValue, 'etcd-certificate-invalid')
            [CompletionResult]::new('etcd-certificate-not-yet-valid', 'etcd-certificate-not-yet-valid', [CompletionResultType]::ParameterValue, 'etcd-certificate-not-yet-valid')
            [CompletionResult]::new('etcd-certificate-untrusted', 'etcd-certificate-untrusted', [CompletionResultType]::ParameterValue, 'etcd-certificate-untrusted')
            [CompletionResult]::new('etcd-connections-fail', 'etcd-connections-fail', [CompletionResultType]::ParameterValue, 'etcd-connections-fail')
            [CompletionResult]::new('etcd-denies-access', 'etcd-denies-access', [CompletionResultType]::ParameterValue, 'etcd-denies-access')
            [CompletionResult]::new('etcd-exits', 'etcd-exits', [CompletionResultType]::ParameterValue, 'etcd-exits')
            [CompletionResult]::new('etcd-not-answering', 'etcd-not-answering', [CompletionResultType]::ParameterValue, 'etcd-not-answering')
            [CompletionResult]::new('etcd-not-ready', 'etcd-not-ready', [CompletionResultType]::ParameterValue, 'etcd-not-ready')
            [CompletionResult]::new('etcd-out-of-space', 'etcd-out-of-space', [CompletionResultType]::ParameterValue, 'etcd-out-of-space')
            [CompletionResult]::new('etcd-refuses-certificate', 'etcd-refuses-certificate', [CompletionResultType]::ParameterValue, 'etcd-refuses-certificate')
            [CompletionResult]::new('etcd-times-out', 'etcd-times-out', [CompletionResultType]::ParameterValue, 'etcd-times-out')
            [CompletionResult]::new('etcd-tls-mismatch', 'etcd-tls-mismatch', [CompletionResultType]::ParameterValue, 'etcd-tls-mismatch')
            [CompletionResult]::new('etcd-unreachable', 'etcd-unreachable', [CompletionResultType]::ParameterValue, 'etcd-unreachable')
            [CompletionResult]::new('etcd-volume-pending', 'etcd-volume-pending', [CompletionResultType]::ParameterValue, 'etcd-volume-pending')
            [CompletionResult]::new('feature-gate-refused', 'feature-gate-refused', [CompletionResultType]::ParameterValue, 'feature-gate-refused')
            [CompletionResult]::new('file-not-mounted', 'file-not-mounted', [CompletionResultType]::ParameterValue, 'file-not-mounted')
            [CompletionResult]::new('file-unreadable', 'file-unreadable', [CompletionResultType]::ParameterValue, 'file-unreadable')
            [CompletionResult]::new('flag-invalid', 'flag-invalid', [CompletionResultType]::ParameterValue, 'flag-invalid')
            [CompletionResult]::new('ignition-files-expired', 'ignition-files-expired', [CompletionResultType]::ParameterValue, 'ignition-files-expired')
            [CompletionResult]::new('image-pull-fails', 'image-pull-fails', [CompletionResultType]::ParameterValue, 'image-pull-fails')
            [CompletionResult]::new('installation-files-mixed', 'installation-files-mixed', [CompletionResultType]::ParameterValue, 'installation-files-mixed')
            [CompletionResult]::new('installation-not-complete', 'installation-not-complete', [CompletionResultType]::ParameterValue, 'installation-not-complete')
            [CompletionResult]::new('installer-stops-early', 'installer-stops-early', [CompletionResultType]::ParameterValue, 'installer-stops-early')
            [CompletionResult]::new('ip-family-mismatch', 'ip-family-mismatch', [CompletionResultType]::ParameterValue, 'ip-family-mismatch')
            [CompletionResult]::new('issuer-ca-expired', 'issuer-ca-expired', [CompletionResultType]::ParameterValue, 'issuer-ca-expired')
            [CompletionResult]::new('issuer-mismatch', 'issuer-mismatch', [CompletionResultType]::ParameterValue, 'issuer-mismatch')
            [CompletionResult]::new('issuer-unreachable', 'issuer-unreachable', [CompletionResultType]::ParameterValue, 'issuer-unreachable')
            [CompletionResult]::new('issuer-untrusted', 'issuer-untrusted', [CompletionResultType]::ParameterValue, 'issuer-untrusted')
            [CompletionResult]::new('key-mismatch', 'key-mismatch', [CompletionResultType]::ParameterValue, 'key-mismatch')
            [CompletionResult]::new('kms-key-unusable', 'kms-key-unusable', [CompletionResultType]::ParameterValue, 'kms-key-unusable')
            [CompletionResult]::new('kms-unavailable', 'kms-unavailable', [CompletionResultType]::ParameterValue, 'kms-unavailable')
            [CompletionResult]::new('login-refused', 'login-refused', [CompletionResultType]::ParameterValue, 'login-refused')
            [CompletionResult]::new('login-user-unexpected', 'login-user-unexpected', [CompletionResultType]::ParameterValue, 'login-user-unexpected')
            [CompletionResult]::new('logins-refused', 'logins-refused', [CompletionResultType]::ParameterValue, 'logins-refused')
            [CompletionResult]::new('malformed-argument', 'malformed-argument', [CompletionResultType]::ParameterValue, 'malformed-argument')
            [CompletionResult]::new('master-not-ready', 'master-not-ready', [CompletionResultType]::ParameterValue, 'master-not-ready')
            [CompletionResult]::new('named-certificate-covers-api-int', 'named-certificate-covers-api-int', [CompletionResultType]::ParameterValue, 'named-certificate-covers-api-int')
            [CompletionResult]::new('named-certificate-expiring', 'named-certificate-expiring', [CompletionResultType]::ParameterValue, 'named-certificate-expiring')
            [CompletionResult]::new('named-certificate-invalid', 'named-certificate-invalid', [CompletionResultType]::ParameterValue, 'named-certificate-invalid')
            [CompletionResult]::new('no-default-route', 'no-default-route', [CompletionResultType]::ParameterValue, 'no-default-route')
            [CompletionResult]::new('no-kubeconfig', 'no-kubeconfig', [CompletionResultType]::ParameterValue, 'no-kubeconfig')
            [CompletionResult]::new('no-route-to-api', 'no-route-to-api', [CompletionResultType]::ParameterValue, 'no-route-to-api')
            [CompletionResult]::new('oauth-login-fails', 'oauth-login-fails', [CompletionResultType]::ParameterValue, 'oauth-login-fails')
            [CompletionResult]::new('oauth-route-unreachable', 'oauth-route-unreachable', [CompletionResultType]::ParameterValue, 'oauth-route-unreachable')
            [CompletionResult]::new('oidc-field-ignored', 'oidc-field-ignored', [CompletionResultType]::ParameterValue, 'oidc-field-ignored')
            [CompletionResult]::new('oidc-flags-conflict', 'oidc-flags-conflict', [CompletionResultType]::ParameterValue, 'oidc-flags-conflict')
            [CompletionResult]::new('oidc-setting-invalid', 'oidc-setting-invalid', [CompletionResultType]::ParameterValue, 'oidc-setting-invalid')
            [CompletionResult]::new('oidc-setting-refused', 'oidc-setting-refused', [CompletionResultType]::ParameterValue, 'oidc-setting-refused')
            [CompletionResult]::new('oom-killed', 'oom-killed', [CompletionResultType]::ParameterValue, 'oom-killed')
            [CompletionResult]::new('operator-condition-pasted', 'operator-condition-pasted', [CompletionResultType]::ParameterValue, 'operator-condition-pasted')
            [CompletionResult]::new('operator-degraded', 'operator-degraded', [CompletionResultType]::ParameterValue, 'operator-degraded')
            [CompletionResult]::new('operator-unmanaged', 'operator-unmanaged', [CompletionResultType]::ParameterValue, 'operator-unmanaged')
            [CompletionResult]::new('out-of-memory', 'out-of-memory', [CompletionResultType]::ParameterValue, 'out-of-memory')
            [CompletionResult]::new('pod-network-broken', 'pod-network-broken', [CompletionResultType]::ParameterValue, 'pod-network-broken')
            [CompletionResult]::new('pod-not-starting', 'pod-not-starting', [CompletionResultType]::ParameterValue, 'pod-not-starting')
            [CompletionResult]::new('pod-unschedulable', 'pod-unschedulable', [CompletionResultType]::ParameterValue, 'pod-unschedulable')
            [CompletionResult]::new('post-start-hook-failed', 'post-start-hook-failed', [CompletionResultType]::ParameterValue, 'post-start-hook-failed')
            [CompletionResult]::new('probe-kills-apiserver', 'probe-kills-apiserver', [CompletionResultType]::ParameterValue, 'probe-kills-apiserver')
            [CompletionResult]::new('quota-blocks-pod', 'quota-blocks-pod', [CompletionResultType]::ParameterValue, 'quota-blocks-pod')
            [CompletionResult]::new('readiness-check-fails', 'readiness-check-fails', [CompletionResultType]::ParameterValue, 'readiness-check-fails')
            [CompletionResult]::new('release-image-not-pulled', 'release-image-not-pulled', [CompletionResultType]::ParameterValue, 'release-image-not-pulled')
            [CompletionResult]::new('required-object-missing', 'required-object-missing', [CompletionResultType]::ParameterValue, 'required-object-missing')
            [CompletionResult]::new('rollout-stuck', 'rollout-stuck', [CompletionResultType]::ParameterValue, 'rollout-stuck')
            [CompletionResult]::new('runtime-config-invalid', 'runtime-config-invalid', [CompletionResultType]::ParameterValue, 'runtime-config-invalid')
            [CompletionResult]::new('self-signed-certificate-failed', 'self-signed-certificate-failed', [CompletionResultType]::ParameterValue, 'self-signed-certificate-failed')
            [CompletionResult]::new('server-panics', 'server-panics', [CompletionResultType]::ParameterValue, 'server-panics')
            [CompletionResult]::new('server-signalled', 'server-signalled', [CompletionResultType]::ParameterValue, 'server-signalled')
            [CompletionResult]::new('server-told-to-stop', 'server-told-to-stop', [CompletionResultType]::ParameterValue, 'server-told-to-stop')
            [CompletionResult]::new('service-account-key-invalid', 'service-account-key-invalid', [CompletionResultType]::ParameterValue, 'service-account-key-invalid')
            [CompletionResult]::new('service-account-tokens-refused', 'service-account-tokens-refused', [CompletionResultType]::ParameterValue, 'service-account-tokens-refused')
            [CompletionResult]::new('service-range-changed', 'service-range-changed', [CompletionResultType]::ParameterValue, 'service-range-changed')
            [CompletionResult]::new('service-range-invalid', 'service-range-invalid', [CompletionResultType]::ParameterValue, 'service-range-invalid')
            [CompletionResult]::new('setting-refused', 'setting-refused', [CompletionResultType]::ParameterValue, 'setting-refused')
            [CompletionResult]::new('sidecar-not-ready', 'sidecar-not-ready', [CompletionResultType]::ParameterValue, 'sidecar-not-ready')
            [CompletionResult]::new('start-up-task-fails', 'start-up-task-fails', [CompletionResultType]::ParameterValue, 'start-up-task-fails')
            [CompletionResult]::new('static-pod-not-started', 'static-pod-not-started', [CompletionResultType]::ParameterValue, 'static-pod-not-started')
            [CompletionResult]::new('thread-limit-reached', 'thread-limit-reached', [CompletionResultType]::ParameterValue, 'thread-limit-reached')
            [CompletionResult]::new('tls-profile-invalid', 'tls-profile-invalid', [CompletionResultType]::ParameterValue, 'tls-profile-invalid')
            [CompletionResult]::new('token-file-invalid', 'token-file-invalid', [CompletionResultType]::ParameterValue, 'token-file-invalid')
            [CompletionResult]::new('token-has-quotes', 'token-has-quotes', [CompletionResultType]::ParameterValue, 'token-has-quotes')
            [CompletionResult]::new('token-webhook-fails', 'token-webhook-fails', [CompletionResultType]::ParameterValue, 'token-webhook-fails')
            [CompletionResult]::new('token-webhook-invalid', 'token-webhook-invalid', [CompletionResultType]::ParameterValue, 'token-webhook-invalid')
            [CompletionResult]::new('too-many-open-files', 'too-many-open-files', [CompletionResultType]::ParameterValue, 'too-many-open-files')
            [CompletionResult]::new('tracing-config-invalid', 'tracing-config-invalid', [CompletionResultType]::ParameterValue, 'tracing-config-invalid')
            [CompletionResult]::new('unknown-flag', 'unknown-flag', [CompletionResultType]::ParameterValue, 'unknown-flag')
            [CompletionResult]::new('unrecognised-crash', 'unrecognised-crash', [CompletionResultType]::ParameterValue, 'unrecognised-crash')
            [CompletionResult]::new('volume-source-missing', 'volume-source-missing', [CompletionResultType]::ParameterValue, 'volume-source-missing')
            [CompletionResult]::new('webhook-blocks-control-plane', 'webhook-blocks-control-plane', [CompletionResultType]::ParameterValue, 'webhook-blocks-control-plane')
            [CompletionResult]::new('webhook-blocks-writes', 'webhook-blocks-writes', [CompletionResultType]::ParameterValue, 'webhook-blocks-writes')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'How to print the report')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The OpenShift release, such as 4.16.30, in place of the input''s')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The time to judge at, as RFC 3339 [default: when the dump was collected]')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The least severity that gives exit code 1')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show every finding in full, with its evidence, and a row for every node')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Give one report for each PATH, instead of taking all as pieces of one cluster')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'mgwhy;help' {
            [CompletionResult]::new('diagnose', 'diagnose', [CompletionResultType]::ParameterValue, 'Check both CSRs and kube-apiserver')
            [CompletionResult]::new('csr', 'csr', [CompletionResultType]::ParameterValue, 'Say why CSRs are pending')
            [CompletionResult]::new('apiserver', 'apiserver', [CompletionResultType]::ParameterValue, 'Say why kube-apiserver crashes, or whether it would')
            [CompletionResult]::new('login', 'login', [CompletionResultType]::ParameterValue, 'Say whether an OIDC token would be let in, and as whom')
            [CompletionResult]::new('certs', 'certs', [CompletionResultType]::ParameterValue, 'Say which certificate is broken, what expires first, and how long the cluster may be off')
            [CompletionResult]::new('compare', 'compare', [CompletionResultType]::ParameterValue, 'Say whether a fix worked: the report of AFTER, and what has changed since BEFORE')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the man page')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of a report')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show a cause''s manual page, or list the causes')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'mgwhy;help;diagnose' {
            break
        }
        'mgwhy;help;csr' {
            break
        }
        'mgwhy;help;apiserver' {
            break
        }
        'mgwhy;help;login' {
            break
        }
        'mgwhy;help;certs' {
            break
        }
        'mgwhy;help;compare' {
            break
        }
        'mgwhy;help;completions' {
            break
        }
        'mgwhy;help;man' {
            break
        }
        'mgwhy;help;schema' {
            break
        }
        'mgwhy;help;explain' {
            break
        }
        'mgwhy;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}

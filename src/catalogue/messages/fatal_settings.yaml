# Fatal errors about audit, encryption, authentication, authorization, admission and the other settings with a file.
# The start of an error names the setting. An error about a missing file gets its flag from these entries too.
defaults:
  from: [fatal]
  topic: apiserver
entries:
- code: audit-policy-invalid
  title: The audit policy is refused
  meaning: The file that --audit-policy-file names has no rules, a level that does not exist, or an API version that was removed.
  area: audit
  distinctive: true
  flag: audit-policy-file
  match: 'loading audit policy file: (?<error>.*(?:registered for version|unknown group version).*)'
  headline: its audit policy is invalid
  fix: [edit: "Correct the policy. Its apiVersion must be audit.k8s.io/v1, and its kind Policy."]
  example: 'loading audit policy file: failed decoding: no kind "Policy" is registered for version "audit.k8s.io/v1beta1"'
  near-miss: 'invalid audit log mode async'
- code: audit-policy-invalid
  match: 'loading audit policy file: (?<error>[^"]*(?:"(?<value>[^"]*)")?.*)'
  fix: [edit: Correct the policy.]
  example: 'loading audit policy file: rules[0].level: Unsupported value: "Everything"'

- code: audit-backend-invalid
  title: The settings of the audit log or the audit webhook are refused
  meaning: The webhook's kubeconfig does not load, or a flag for the mode, the format or the batches has a wrong value.
  area: audit
  setting: flags
  flag: audit-webhook-config-file
  match: 'initializing audit webhook: (?<error>.*)'
  headline: the kubeconfig of its audit webhook is refused
  fix:
  - {change: Correct the kubeconfig in the Secret that spec.auditWebhook of the HostedCluster names., on: hosted}
  - {edit: Correct that kubeconfig., on: standalone}
  - {edit: Correct that kubeconfig., on: other}
  example: 'initializing audit webhook: error loading config file "/a.yaml": yaml: line 2: did not find expected key'
  near-miss: "Error in audit plugin 'webhook'"
- code: audit-backend-invalid
  flag: null
  match: '(?<error>invalid (?:audit (?:log|webhook|batch|truncate) |group version, allowed versions are \["audit).*)'
  headline: one of its --audit-log or --audit-webhook flags has a wrong value
  fix: [edit: Correct the flag that the error describes.]
  example: ['invalid audit log mode async, allowed modes are "batch,blocking"', 'invalid audit batch log buffer size -1, must be a positive number']

- code: encryption-config-invalid
  title: The encryption configuration is refused
  meaning: The file that --encryption-provider-config names does not parse, or has a key that cannot be used. The file is a Secret, so it is never replayed.
  area: encryption
  distinctive: true
  flag: encryption-provider-config
  match: '(?<error>(?:resources\[\d+\]\S+ Invalid value: \S+ )?secrets must be base64 encoded|could not obtain secret for named key .*)'
  headline: a key in its etcd encryption configuration is not base64
  fix: [edit: "Restore or correct the configuration. Never discard an old key: its data could not be read again."]
  example: 'error while parsing file: could not obtain secret for named key first: illegal base64 data at input byte 0'
  near-miss: 'error while parsing the token file'
- code: encryption-config-invalid
  match: '(?<error>(?:resources\[\d+\]\S+ Invalid value: \S+ )?secret is not of the expected length, got (?:17|25|33),.*)'
  headline: a key in its etcd encryption configuration is one byte too long
  why: 'The error is: {error}. A final newline before the base64 encoding gives that length.'
  example: 'error while parsing file: resources[0].providers[0].aescbc.keys[0].secret: Invalid value: "REDACTED": secret is not of the expected length, got 33, expected one of [16 24 32]'
- code: encryption-config-invalid
  match: 'KMSv1 is deprecated and will only receive security updates.*Set --feature-gates'
  headline: its etcd encryption uses KMS v1, which this release turns off
  why: From Kubernetes 1.29 a KMS v1 provider needs the feature gate KMSv1=true.
  fix: [edit: "Set the gate KMSv1=true, and then migrate to KMS v2. Keep the v1 provider until all data is written again."]
  example: 'error while building transformers: KMSv1 is deprecated and will only receive security updates going forward. Set --feature-gates=KMSv1=true'
- code: encryption-config-invalid
  match:
  - '(?<error>(?:error \w+ )?encryption provider configuration file.*)'
  - 'error while parsing file: (?<error>\[?resources(?:\[|:).*)'
  - 'error while building transformers: (?<error>.*)'
  headline: its etcd encryption configuration is invalid
  example: 'error while parsing file: resources[0].providers[0].aescbc.keys[0].secret: Invalid value: "REDACTED"'
- code: encryption-config-invalid
  distinctive: false
  match: ['(?<error>(?:no kind "|struct field )EncryptionConfig.*)', '^error while parsing file: (?<error>.*)']
  headline: its etcd encryption configuration is invalid
  example: 'error while parsing file: got unexpected config type: /v1, Kind=Status'

- code: authorization-invalid
  title: The server refuses its authorization settings
  meaning: >-
    --authorization-mode has an unknown mode or lacks the file that a mode needs, or the file of --authorization-config
    or of an authorizer does not load.
  area: authorization
  flag: authorization-config
  match:
  - 'failed to load AuthorizationConfiguration from file: (?<error>.*)'
  - '(?<error>authorizers(?:\[\d+\][\w.\[\]]*)?: (?:Invalid|Required|Duplicate|Unsupported|Forbidden|Too many|Not found).*)'
  headline: its authorization configuration is invalid
  fix: [edit: Correct the setting that the error names.]
  example: ['failed to load AuthorizationConfiguration from file: yaml: line 5: did not find expected key', '[authorizers[2].timeout: Required value]']
  near-miss: 'Failed to make webhook authorizer request'
- code: authorization-invalid
  flag: authorization-mode
  match: '(?:^|[\[ ])(?<error>(?:authorization-mode |at least one authorization-mode).*)'
  headline: its authorization modes are refused
  example: 'authorization-mode "RBACC" is not a valid mode'
- code: authorization-invalid
  flag: null
  setting: authorization
  match: 'invalid authorization config: (?<error>.*)'
  headline: the file or the version of an authorizer is refused
  example: 'invalid authorization config: error reading policy file /abac.jsonl, line 1: unexpected end of JSON input'

- code: admission-invalid
  title: The server refuses its admission settings
  meaning: >-
    A list of admission plugins names one that this release lacks, or the configuration of a plugin does not load.
    PodSecurityPolicy was removed in Kubernetes 1.25.
  area: admission
  match: '(?<flag>(?:en|dis)able-admission-plugins|admission-control) plugin "(?<plugin>[^"]*)" is unknown'
  headline: it does not know the admission plugin {plugin}
  why: This release has no such plugin. The name in --{flag} is misspelt, or the plugin was removed.
  fix: [edit: "Correct the spelling of {plugin}. Remove it only if this release has dropped it."]
  example: 'enable-admission-plugins plugin "PodSecurityPolicy" is unknown'
  near-miss: 'Loaded 12 mutating admission controller(s) successfully'
- code: admission-invalid
  flag: enable-admission-plugins
  match: '(?<error>(?:\[[^\[\]]*\] in |admission-control and )enable-admission-plugins.*|unknown admission plugin.*)'
  headline: its lists of admission plugins are refused
  why: 'The error is: {error}.'
  fix: [edit: Correct the lists.]
  example: '[Priority] in enable-admission-plugins and disable-admission-plugins overlapped'
- code: admission-invalid
  distinctive: true
  flag: admission-control-config-file
  match: '(?:couldn.t init|failed to initialize) admission plugin "(?<plugin>[^"]+)": (?<error>.*)'
  headline: the admission plugin {plugin} refuses its configuration
  why: 'The error is: {error}.'
  fix: [edit: "Give {plugin} a valid configuration, or do not enable the plugin."]
  example: 'failed to apply admission: couldn''t init admission plugin "ImagePolicyWebhook": no config specified'
- code: admission-invalid
  flag: admission-control-config-file
  match:
  - 'failed to (?:apply|initialize) admission: (?<error>.*)'
  - '(?<error>Couldn.t open admission plugin configuration .*)'
  headline: its admission configuration does not load
  why: 'The error is: {error}.'
  fix: [edit: Correct the admission configuration and the files that it names.]
  example: 'failed to apply admission: failed to read plugin config: yaml: line 5: did not find expected key'

- code: token-file-invalid
  title: The server refuses its static token file
  meaning: Each line of --token-auth-file is CSV, with a token, a user's name, an ID, and optional groups in double quotes.
  area: authentication
  flag: token-auth-file
  match: ["(?<error>token file '.*)", '^(?<error>(?:parse error|record) on line \d+.*)']
  headline: its token file is not valid CSV with three columns
  fix: [edit: 'Write each line as TOKEN,USER,ID, with any groups in one pair of double quotes after that.']
  example: ["token file '/tokens.csv' must have at least 3 columns (token, user name, user uid), found 2", 'parse error on line 1, column 35: bare " in non-quoted-field']
  near-miss: 'yaml: line 1: parse error'

# The errors of the other webhooks' kubeconfigs have a prefix.
- code: token-webhook-invalid
  title: The kubeconfig of the token webhook is refused
  meaning: >-
    The file of --authentication-token-webhook-config-file does not parse, lacks its context or its server, or has a CA that
    is not PEM. The error does not name the flag.
  area: authentication
  setting: generated
  flag: authentication-token-webhook-config-file
  match:
  - '^(?:invalid authentication config: )?(?<error>(?:error loading config file|unable to load root certificates|unsupported authentication webhook version).*)'
  - '^(?:invalid authentication config: )?invalid configuration: (?<error>\[?(?:context|cluster|no |unable to read|client-|user).*)'
  headline: the kubeconfig of its token webhook is refused
  fix: [edit: Correct that kubeconfig.]
  example: ['invalid configuration: [context was not found for specified context: old, cluster has no server defined]', 'unable to load root certificates: unable to parse bytes as PEM block']
  near-miss: 'invalid configuration: MaxRequestsInFlight=0 and MaxMutatingRequestsInFlight=0'

- code: egress-selector-invalid
  title: The server refuses its egress selector
  meaning: >-
    The egress selector sends the server's calls to nodes, webhooks or etcd through Konnectivity. Its file does not
    load, or names a certificate that is absent or unusable.
  area: network
  flag: egress-selector-config-file
  match: 'failed to (?:read|validate|setup) egress selector (?:with )?config\w*(?:: | .*\}: )(?<error>.*)'
  headline: its egress selector configuration is refused
  why: 'The error is: {error}.'
  fix: [edit: "Correct that configuration, or supply the files that it names."]
  example: 'failed to validate egress selector configuration: service.connection.protocol: Unsupported value: "SOCKS5"'
  near-miss: 'egress selector "master" is deprecated'

- code: tracing-config-invalid
  title: The server refuses its tracing configuration
  meaning: The file of --tracing-config-file does not parse, or has an endpoint or a sampling rate that cannot be used.
  area: flags
  flag: tracing-config-file
  match: 'failed to (?:read|validate) tracing config\w*: (?<error>.*)'
  headline: its tracing configuration is refused
  fix: [edit: Correct that configuration.]
  example: 'failed to validate tracing configuration: samplingRatePerMillion: Invalid value: 2000000'
  near-miss: 'failed to shut down tracer provider'

# Only a kubeconfig is looked up with stat, and the errors of the other webhooks have a prefix.
- {means: names-flag, flag: authentication-token-webhook-config-file, match: '^stat /', example: 'stat /webhook.yaml: a new error'}

# Fatal errors about a flag's name or value. Other programs have the same parser, so few are distinctive.
defaults:
  from: [fatal]
  topic: apiserver
  area: flags
entries:
- code: malformed-argument
  title: One of the server's arguments is not in the form --NAME=VALUE
  meaning: >-
    Each entry of a pod's command is one argument, so a space does not separate a flag from its value. A lost dash, or a
    long dash from a word processor, makes a flag a plain word.
  match: 'unknown flag: --(?<flag>[\w.-]+)[ :]+[^ ]'
  headline: the flag --{flag} is not joined to its value with =
  why: The name and the value are one argument without =, so the server takes both for the flag's name.
  fix: [edit: "Write the argument as --{flag}=VALUE."]
  example: ['unknown flag: --request-timeout 120s', 'unknown flag: --request-timeout:120s']
  near-miss: 'unknown flag: --request-timeout'
- code: malformed-argument
  match:
  - 'does not take any arguments, got \[(?<argument>.*)\]'
  - 'unknown shorthand flag: \S+ in (?<argument>\S+)'
  - '(?:bad flag syntax|flag needs an argument): (?<argument>\S+)'
  headline: one of its arguments is not in the form --NAME=VALUE
  why: The parser refuses {argument}.
  fix: [edit: "Write each flag as one argument, with two plain dashes before its name and = before its value."]
  example:
  - '"kube-apiserver" does not take any arguments, got ["profiling=false"]'
  - "unknown shorthand flag: 'p' in -profiling=false"
  - 'flag needs an argument: --event-ttl'

- code: unknown-flag
  title: The server does not know one of its flags
  meaning: >-
    A flag is misspelt, or was removed from Kubernetes. On OpenShift it usually comes from unsupportedConfigOverrides, and
    fails after an update. mgwhy has no list of each release's flags.
  setting: flags
  per: flag
  match: 'unknown flag: --(?<flag>[\w.-]+)'
  headline: it is given a flag that it does not have
  why: This release has no flag --{flag}.
  fix: [edit: "Correct the spelling of --{flag}, or remove the flag if this release has dropped it."]
  example: 'unknown flag: --insecure-port'
  near-miss: 'unknown command "serve"'

- code: feature-gate-refused
  title: The server refuses a feature gate
  meaning: >-
    A gate is locked when its feature becomes stable, and is removed a few releases later. So an old entry of
    --feature-gates stops the server after an update.
  flag: feature-gates
  per: gate
  match: 'unrecognized feature gate: (?<gate>\w+)'
  headline: it does not know the feature gate {gate}
  why: This release has no such gate. The name is misspelt, or the gate was removed.
  fix: [edit: "Correct the spelling of {gate}, or remove the gate if this release has dropped it."]
  example: ['unrecognized feature gate: Old', 'invalid argument "Old=true" for "--feature-gates" flag: unrecognized feature gate: Old']
  near-miss: 'unrecognized service name'
- code: feature-gate-refused
  match: 'cannot set feature gate (?<gate>\w+) to \w+, feature is (?:locked to (?<locked>\w+)|PreAlpha)'
  headline: the feature gate {gate} cannot be set
  why: 'This release does not let it be changed<<: it is locked to {locked}>>.'
  example: 'cannot set feature gate CSIMigration to false, feature is locked to true'
- code: feature-gate-refused
  match: ['missing bool value for (?<gate>\w+)', 'invalid value of (?<gate>\w+)=\S*, err: strconv\.ParseBool']
  headline: the feature gate {gate} is neither true nor false
  why: Each entry of the list must be NAME=true or NAME=false.
  fix: [edit: "Write {gate}=true or {gate}=false."]
  example: ['missing bool value for APIServerTracing', 'invalid value of APIServerTracing=yes, err: strconv.ParseBool: parsing "yes": invalid syntax']
- code: feature-gate-refused
  match: '(?<error>(?:\w+ is enabled, but depends on features|component not registered: |\w+ feature requires \w+ feature).*)'
  headline: its feature gates are refused
  why: 'The error is: {error}.'
  fix: [edit: "Remove that gate, or enable what it needs."]
  example: 'NewApi is enabled, but depends on features that are disabled: [OldApi]'

- code: flag-invalid
  title: The server refuses the value of a flag
  meaning: >-
    The value cannot be parsed, is out of range, or conflicts with another flag. The finding has the server's message,
    and the area and the owner of that flag's setting.
  per: flag
  match: 'invalid argument "(?<value>.*?)" for "(?:-\w, )?--(?<flag>[\w-]+)" flag: (?<error>.*)'
  headline: it cannot parse the value of --{flag}
  why: 'The parser''s error is: {error}.'
  fix: [edit: "Correct the value of --{flag}."]
  example: 'invalid argument "1d" for "--event-ttl" flag: time: unknown unit "d" in duration "1d"'
  near-miss: 'invalid argument'

- code: runtime-config-invalid
  title: The server refuses its list of APIs
  meaning: >-
    --runtime-config turns API groups and versions on and off. An entry is malformed, names an API that this release lacks,
    or turns off one that the server needs. Most of these errors do not name the flag.
  flag: runtime-config
  match:
  - '(?<error>(?:unknown api groups |group version \S+ that has not been registered).*)'
  unless: 'groups \\*[''"]'
  headline: --runtime-config names an API that this release lacks
  why: 'The error is: {error}.'
  fix: [edit: Remove that entry.]
  example: ['unknown api groups settings.k8s.io', 'group version apps/v9 that has not been registered']
  near-miss: 'unknown storage type: etcd2'
- code: runtime-config-invalid
  match: '(?<error>unknown api groups .*)'
  headline: the value of --runtime-config has quotes in it
  why: 'No shell has taken the quotes off, so they are a part of the name. The error is: {error}.'
  fix: [edit: "Remove the quotes, as in --runtime-config=api/all=true."]
  example: "unknown api groups 'apps"
- code: runtime-config-invalid
  match:
  - '(?<error>(?:API group/version \S+ must be enabled|--runtime-config=\S+ conflicts|invalid (?:key|runtime-config) with only).*)'
  headline: --runtime-config turns off an API that the server needs
  fix: [edit: Remove the entry that turns it off.]
  example: 'API group/version apiregistration.k8s.io/v1 must be enabled'
- code: runtime-config-invalid
  match: 'interface is nil, not rest\.Getter'
  headline: it panics while it sets up the core API
  why: The server panics in these words if --runtime-config turns off api/v1 or one of its resources.
  fix: [edit: "Remove any such entry. If there is none, report the panic with the whole log."]
  example: 'panic: interface conversion: interface is nil, not rest.Getter'
- code: runtime-config-invalid
  match:
  - '(?<error>(?:invalid value api/\w+=|runtime-config invalid key|invalid key \S*/|invalid value of \S*/\S+: |cannot enable resource \S+ in runtime-config).*)'
  headline: --runtime-config has an entry that it cannot use
  fix: [edit: "Write each entry as GROUP/VERSION=true or GROUP/VERSION=false, such as api/all=true."]
  example: ['invalid value api/all=', 'runtime-config invalid key foo']

- code: tls-profile-invalid
  title: The server refuses its TLS version or its ciphers
  meaning: >-
    HTTP/2 needs an AES-128-GCM suite unless the least version is TLS 1.3. The flag takes IANA's names for ciphers, and
    OpenShift's tlsSecurityProfile takes OpenSSL's.
  flag: tls-cipher-suites
  match: 'error configuring http2: .*CipherSuites'
  headline: its list of ciphers does not suit HTTP/2
  why: HTTP/2 needs TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 or TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256 among the first suites of the list.
  fix:
  - edit: Put that suite first in the list. A tlsSecurityProfile calls it ECDHE-RSA-AES128-GCM-SHA256.
  example: 'error configuring http2: http2: TLSConfig.CipherSuites is missing an HTTP/2-required AES_128_GCM_SHA256 cipher'
  near-miss: 'http2: server connection error'
- code: tls-profile-invalid
  match: 'Cipher suite (?<value>.*?) not supported or doesn.t exist'
  headline: it does not know one of its ciphers
  why: This release has no suite called {value}. The flag takes IANA's names, which begin with TLS_.
  fix: [edit: Correct or remove that cipher.]
  example: "Cipher suite ECDHE-RSA-AES128-GCM-SHA256 not supported or doesn't exist"
- code: tls-profile-invalid
  flag: tls-min-version
  match: 'unknown tls version "(?<value>[^"]*)"'
  headline: it does not know its least TLS version
  why: '{value} is not a name that the server knows.'
  fix: [edit: Write the version as VersionTLS12 or VersionTLS13.]
  example: 'unknown tls version "TLS1.2"'

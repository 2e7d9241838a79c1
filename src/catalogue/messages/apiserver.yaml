# What a running kube-apiserver logs about its OIDC issuers.
defaults:
  from: [apiserver]
  distinctive: true
  topic: apiserver
  silence: 2m
entries:
- means: issuer-expired
  per: issuer
  match: 'oidc authenticator: (?:initializing plugin|failed to fetch provider discovery data): (?:Get "?(?<issuer>[^" ]+)/\.well-known[^" ]*"?: )?(?<error>.*certificate has expired.*)'
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": x509: certificate has expired'
- means: issuer-wrong-name
  per: issuer
  match: 'oidc authenticator: (?:initializing plugin|failed to fetch provider discovery data): (?:Get "?(?<issuer>[^" ]+)/\.well-known[^" ]*"?: )?(?<error>.*x509: (?:certificate (?:is valid for|is not valid for any names|relies on legacy Common Name)|cannot validate certificate for).*)'
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": x509: certificate is valid for a, not sso'
- means: issuer-untrusted
  per: issuer
  match: 'oidc authenticator: (?:initializing plugin|failed to fetch provider discovery data): (?:Get "?(?<issuer>[^" ]+)/\.well-known[^" ]*"?: )?(?<error>.*x509: .*)'
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": x509: certificate signed by unknown authority'
- means: config-reloaded
  silence: null
  match: '"reloaded authentication config"'
  example: '"reloaded authentication config"'
- means: missing-ca-key
  from: [control-plane-operator]
  silence: null
  match: '(?:configmap.*?)?(?:does not contain key|missing or empty).*'
  and: 'ca-bundle\.crt.*(?:issuer certificate authority|ExternalOIDC|authentication config|openshift-config/)|(?:issuer certificate authority|ExternalOIDC|authentication config|openshift-config/).*ca-bundle\.crt'
  example: 'failed to generate authentication config: configmap sso-ca does not contain key ca-bundle.crt'

- code: issuer-mismatch
  title: The issuer reports another URL than the configured one
  meaning: The discovery document must have exactly the configured URL. Even a final slash is a difference. The server runs, and no login works.
  setting: oidc
  area: authentication
  per: issuer
  match:
  - 'oidc authenticator: initializing plugin: (?<error>.*did not match the issuer.*?expected "(?<issuer>[^"]+)".*)'
  - 'fetch provider config.*?(?<error>"issuer" in config \S+ does not match provided issuer URL \((?<issuer>[^)]+)\))'
  headline: the OIDC issuer reports another URL than the configured one
  why: 'The request to {issuer} fails: {error}.'
  impact: &logins-fail The API is up, but every login through this issuer fails with 401.
  fix: [edit: Set the issuer's URL to exactly the URL that the issuer reports.]
  verify: &login-works {advise: A login through the issuer works.}
  example: 'oidc authenticator: initializing plugin: oidc: issuer did not match the issuer returned by provider, expected "https://a/" got "https://a"'
  near-miss: 'oidc authenticator: initializing plugin: 404 Not Found'

- code: issuer-unreachable
  title: The server cannot reach the issuer
  meaning: >-
    The issuer's name does not resolve, the connection fails, or the issuer answers with an error. The server contacts
    the issuer in the background, so it runs, and no login works.
  area: authentication
  per: issuer
  match: 'oidc authenticator: (?:initializing plugin|failed to fetch provider discovery data): (?:Get "?(?<issuer>[^" ]+)/\.well-known[^" ]*"?: )?(?<error>.*)'
  unless: 'plugin: [45]\d\d |configuration\\*"?: (?:Forbidden|proxyconnect|Proxy Authentication|Bad Gateway|Service Unavailable)'
  headline: the OIDC issuer<< {issuer}>> cannot be reached
  why: 'The request fails: {error}.'
  impact: *logins-fail
  fix: [advise: "Check the URL, and the DNS, routes and proxies from the control plane to the issuer. The server retries automatically."]
  verify: *login-works
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": dial tcp: lookup sso: no such host'
  near-miss: 'oidc authenticator: using the issuer https://sso'
- code: issuer-unreachable
  match: 'oidc authenticator: initializing plugin: (?<error>[45]\d\d .*)'
  headline: the OIDC issuer answers with an error in place of its discovery document
  why: 'A server answers, so the network works. The answer is: {error}.'
  fix: [advise: "Check the issuer's URL with its path: URL/.well-known/openid-configuration must answer without a login."]
  example: 'oidc authenticator: initializing plugin: 404 Not Found'
- code: issuer-unreachable
  match: 'oidc authenticator: (?:initializing plugin|failed to fetch provider discovery data): Get "?(?<issuer>[^" ]+)/\.well-known[^" ]*"?: (?<error>.*)'
  why: 'The request goes through an HTTP proxy, and fails there: {error}.'
  fix: [change: "Add the issuer's host to the server's NO_PROXY, or let the proxy reach it."]
  example: 'oidc authenticator: initializing plugin: Get "https://sso/.well-known/openid-configuration": Forbidden'

- code: auth-reload-failed
  title: A running server refused a changed authentication configuration
  meaning: >-
    From Kubernetes 1.30 the server reads the file again when it changes. It logs a bad file and keeps its old settings.
    If the file does not decode or validate, the server crashes at its next restart.
  setting: oidc
  area: authentication
  silence: null
  ended-by: [config-reloaded]
  match: '"failed to (?:load|validate|read) authentication config[\w ]*" err="(?<error>.*)'
  headline: a changed authentication configuration is refused
  why: 'The server keeps its old configuration. The error is: {error}.'
  impact: The change is not in force, and the server will crash when it restarts.
  fix: [edit: Correct the OIDC setting before any pod restarts.]
  example: '"failed to validate authentication config" err="jwt[0].issuer.url: Required value"'
  near-miss: '"reloaded authentication config"'
- code: auth-reload-failed
  match: '"failed to update authentication config" err="(?<error>.*)'
  impact: The change is not in force, because its issuer did not answer in time.
  example: '"failed to update authentication config" err="context deadline exceeded"'

# OpenShift's own OAuth server. Its identity providers, OpenID among them, are not kube-apiserver's OIDC setting.
defaults:
  from: [anyone]
  topic: apiserver
  area: authentication
  silence: 20m
entries:
- code: oauth-login-fails
  title: A login fails in OpenShift's OAuth server
  meaning: >-
    The identity providers in oauth/cluster belong to the OAuth server, which then issues a token of its own.
    kube-apiserver never sees the provider's token, so its OIDC settings are not at fault.
  yields-to: [oauth-login-fails]
  match: &failed
  - '^(?:AuthenticationError|Error getting access token(?: from an external OIDC provider \S+)?|Error getting userIdentityInfo info|Error creating or updating mapping for): (?<error>.*)'
  - 'failed to apply IDP \S+ config: (?<error>.*)'
  and: 'x509: '
  headline: A login fails in the OAuth server, not in kube-apiserver
  why: 'The error is: {error}.'
  impact: This identity provider's users cannot log in.
  fix:
  - {look: "Check the provider's certificate. Its CA belongs under the key ca.crt of a ConfigMap in openshift-config, which the provider's field ca names.", words: get oauth cluster -o yaml}
  example: 'AuthenticationError: Post "https://sso.example.com/token": x509: certificate signed by unknown authority'
  near-miss: 'AuthenticationConfiguration: x509: certificate signed by unknown authority'
- code: oauth-login-fails
  match: *failed
  and: 'must be in the format|may not contain|is not supported|metadata\.name: Invalid'
  fix: [change: "The claims give a name that OpenShift refuses, as with a colon or slash in sub or in the user name. Let the provider send a plain value, or map another claim."]
  example: 'AuthenticationError: Identity "a" is invalid: providerUserName: Invalid value: may not contain "/"'
- code: oauth-login-fails
  match: *failed
  and: cannot be claimed by identity
  fix: [change: "Another identity has this user name already. Delete that Identity and its User if they are stale. Set mappingMethod to add only if both providers' names are the same people: the new identity gets that user's rights."]
  example: 'AuthenticationError: user "dana" cannot be claimed by identity "sso:1" because it is already mapped to [old:1]'
- code: oauth-login-fails
  match: *failed
  and: 'unauthorized_client|invalid_client|[Ii]nvalid client'
  fix: [change: "Make the provider's clientID, and the key clientSecret of its Secret in openshift-config, match the client at the provider."]
  example: 'AuthenticationError: unauthorized_client'
- code: oauth-login-fails
  match: *failed
  and: 'dial tcp|proxyconnect|Client\.Timeout|deadline exceeded'
  area: network
  fix: [advise: "Check the provider's URL, and the DNS, routes and cluster proxy from the pods in openshift-authentication to it."]
  example: 'AuthenticationError: Post "https://sso.example.com/token": dial tcp 192.0.2.7:443: i/o timeout'
- code: oauth-login-fails
  match: ['^AuthenticationError: (?<error>.*)', 'failed to apply IDP \S+ config: (?<error>.*)']
  fix: [{look: Compare the identity provider's settings with the error., words: get oauth cluster -o yaml}]
  example: 'AuthenticationError: id_token did not contain an id claim'

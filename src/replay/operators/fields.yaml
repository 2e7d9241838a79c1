# The OIDC setting of an Authentication or a HostedCluster, from the definitions in openshift/api
# and the operators' source.

# The first release that has a gate's fields: with the feature set TechPreviewNoUpgrade, and with
# the default one. A hosted cluster goes by its control plane's release.
gates:
  providers:
    name: ExternalOIDC
    standalone: {preview: '4.19', default: 4.20.5}
    hosted: {default: '4.15'}
  # 4.20.5 is inferred: openshift/api#2515 and openshift/hypershift#7204 merged just after the cut-off for 4.20.4.
  uid-and-extra:
    name: ExternalOIDCWithUIDAndExtraClaimMappings
    standalone: {preview: '4.20', default: 4.20.5}
    hosted: {preview: '4.19', default: 4.20.5}
  expressions:
    name: ExternalOIDCWithUpstreamParity
    standalone: {preview: '4.22', default: '4.23'}
    hosted: {preview: '4.22', default: '4.23'}
  cel-rules:
    name: ExternalOIDCWithUpstreamParity
    standalone: {preview: '4.22', default: '4.23'}
    # HyperShift writes these whatever the gate.
    hosted: {default: '4.22'}
  external-claims:
    name: ExternalOIDCExternalClaimsSourcing
    # In 4.22 only DevPreviewNoUpgrade has it.
    standalone: {preview: '4.22'}
    hosted: {}

# `is` is text unless stated. `min` and `max` count a text's characters or a list's items.
# `unique` names the keys that no two items may share; an empty list stands for the whole item.
fields:
  type: {one-of: ['', None, IntegratedOAuth, OIDC]}
  serviceAccountIssuer: {}
  oauthMetadata: {is: unchecked}
  webhookTokenAuthenticator: {is: unchecked}
  webhookTokenAuthenticators: {is: unchecked}
  oidcProviders:
    is: list
    max: 1
    items:
      is: object
      fields:
        name: &filled {required: true, min: 1}
        issuer:
          is: object
          required: true
          fields:
            issuerURL: {required: true, max: 512}
            discoveryURL: {gate: expressions, min: 1, max: 2048}
            audiences: {is: list, required: true, min: 1, max: 10, unique: [], items: {min: 1}}
            issuerCertificateAuthority: &reference
              is: object
              fields:
                name: {required: true}
        oidcClients:
          is: list
          max: 20
          unique: [componentNamespace, componentName]
          items:
            is: object
            fields:
              componentName: {required: true, min: 1, max: 256}
              componentNamespace: {required: true, min: 1, max: 63}
              clientID: *filled
              clientSecret: *reference
              extraScopes: {is: list, unique: [], items: {}}
        claimMappings:
          is: object
          required: true
          fields:
            username:
              is: object
              required: true
              fields:
                claim: {min: 1, max: 256}
                expression: {gate: expressions, min: 1, max: 1024}
                prefixPolicy: {one-of: ['', NoPrefix, Prefix]}
                prefix:
                  is: object
                  fields:
                    prefixString: *filled
            groups:
              is: object
              fields:
                claim: {max: 256}
                expression: {gate: expressions, min: 1, max: 1024}
                prefix: {}
            uid:
              is: object
              gate: uid-and-extra
              fields:
                claim: {min: 1, max: 256}
                expression: {min: 1, max: 1024}
            extra:
              is: list
              gate: uid-and-extra
              max: 32
              unique: [key]
              items:
                is: object
                fields:
                  key: {required: true, min: 1, max: 510}
                  valueExpression: &expression {required: true, min: 1, max: 1024}
        claimValidationRules:
          is: list
          items:
            is: object
            fields:
              type: {one-of: [RequiredClaim, CEL]}
              requiredClaim:
                is: object
                fields:
                  claim: *filled
                  requiredValue: *filled
              cel:
                is: object
                gate: cel-rules
                fields: &rule
                  expression: *expression
                  message: {required: true, min: 1, max: 256}
        userValidationRules:
          is: list
          gate: expressions
          min: 1
          max: 64
          unique: [expression]
          items: {is: object, fields: *rule}
        externalClaimsSources: {is: unchecked, gate: external-claims}

apiVersion: apiserver.config.k8s.io/v1beta1
kind: AuthenticationConfiguration
jwt:
- issuer: {url: "https://sso.example.com/realms/corp", audiences: [console]}
  claimMappings: {username: {expression: "claims.__namespace__"}}

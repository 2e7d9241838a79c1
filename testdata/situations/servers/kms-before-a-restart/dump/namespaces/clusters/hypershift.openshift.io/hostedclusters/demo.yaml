apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  creationTimestamp: '2024-03-22T04:52:51Z'
  generation: 1
  name: demo
  namespace: clusters
  resourceVersion: '2785'
  uid: 25dc5b33-5dff-49a8-8e63-a67cc9d8974c
spec:
  clusterID: 1b124749-9245-4ba6-b131-c64ef8ac326f
  configuration:
    authentication:
      oauthMetadata:
        name: ''
      oidcProviders:
      - claimMappings:
          groups:
            claim: groups
            prefix: 'oidc-groups-test:'
          username:
            claim: email
            prefix:
              prefixString: 'oidc-user-test:'
            prefixPolicy: Prefix
        issuer:
          audiences:
          - console-test
          - oc-cli-test
          issuerCertificateAuthority:
            name: keycloak-oidc-ca
          issuerURL: https://keycloak-keycloak.apps.mgmt.example.com/realms/master
        name: keycloak-oidc-server
        oidcClients:
        - clientID: console-test
          clientSecret:
            name: console-secret
          componentName: console
          componentNamespace: openshift-console
      serviceAccountIssuer: ''
      type: OIDC
  controllerAvailabilityPolicy: HighlyAvailable
  dns:
    baseDomain: hcp.example.com
  etcd:
    managed:
      storage:
        type: PersistentVolume
    managementType: Managed
  infraID: demo-2l7gk
  issuerURL: https://oidc.example.com/hcp
  networking:
    clusterNetwork:
    - cidr: 10.132.0.0/14
    networkType: OVNKubernetes
    serviceNetwork:
    - cidr: 172.31.0.0/16
  platform:
    aws:
      endpointAccess: Public
      region: us-east-2
    type: AWS
  pullSecret:
    name: pull-secret
  release:
    image: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
  secretEncryption:
    aescbc:
      activeKey:
        name: demo-etcd-encryption-key
    type: aescbc
  services:
  - service: APIServer
    servicePublishingStrategy:
      type: LoadBalancer
  - service: OAuthServer
    servicePublishingStrategy:
      type: Route
  - service: Konnectivity
    servicePublishingStrategy:
      type: Route
  - service: Ignition
    servicePublishingStrategy:
      type: Route
status:
  conditions:
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: The hosted control plane is available
    reason: AsExpected
    status: 'True'
    type: Available
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: Kube APIServer deployment is available
    reason: AsExpected
    status: 'True'
    type: KubeAPIServerAvailable
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: The hosted cluster is not degraded
    reason: AsExpected
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: ''
    reason: QuorumAvailable
    status: 'True'
    type: EtcdAvailable
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: Configuration passes validation
    reason: AsExpected
    status: 'True'
    type: ValidConfiguration
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: OIDC configuration is valid
    reason: AsExpected
    status: 'True'
    type: ValidOIDCConfiguration
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: Reconciliation completed successfully
    reason: ReconciliatonSucceeded
    status: 'True'
    type: ReconciliationSucceeded
  - lastTransitionTime: '2024-03-22T05:02:51Z'
    message: Reconciliation active on resource
    reason: AsExpected
    status: 'True'
    type: ReconciliationActive
  - lastTransitionTime: '2024-03-22T07:02:51Z'
    message: 'failed to encrypt data using KMS: DisabledException'
    reason: AWSError
    status: 'False'
    type: ValidAWSKMSConfig
  version:
    availableUpdates: null
    desired:
      image: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
      version: 4.16.0-0.nightly-2024-03-21-152650
    history:
    - completionTime: '2024-03-22T05:11:11Z'
      image: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
      startedTime: '2024-03-22T04:54:31Z'
      state: Completed
      verified: false
      version: 4.16.0-0.nightly-2024-03-21-152650
    observedGeneration: 1

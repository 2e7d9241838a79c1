apiVersion: hypershift.openshift.io/v1beta1
kind: HostedControlPlane
metadata:
  annotations:
    hypershift.openshift.io/cluster: clusters/demo
  creationTimestamp: '2024-03-22T04:54:31Z'
  generation: 1
  name: demo
  namespace: clusters-demo
  resourceVersion: '2787'
  uid: b792a406-466b-4659-bf08-9f1a8eb0098b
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
  releaseImage: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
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
    type: ValidHostedControlPlaneConfiguration
  - lastTransitionTime: '2024-03-22T07:02:51Z'
    message: 'failed to encrypt data using KMS: DisabledException'
    reason: AWSError
    status: 'False'
    type: ValidAWSKMSConfig
  initialized: true
  ready: true
  releaseImage: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
  version: 4.16.0-0.nightly-2024-03-21-152650
  versionStatus:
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

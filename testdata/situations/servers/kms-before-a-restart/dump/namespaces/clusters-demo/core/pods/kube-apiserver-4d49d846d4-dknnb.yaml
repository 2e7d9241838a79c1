apiVersion: v1
kind: Pod
metadata:
  annotations:
    hypershift.openshift.io/release-image: registry.example.com/ocp/release:4.16.0-0.nightly-2024-03-21-152650
    kube-apiserver.hypershift.openshift.io/audit-config-hash: d91c5544333fc2c08c5a7bc1a68105f1
    kube-apiserver.hypershift.openshift.io/auth-config-hash: 666b81eca3bfca86d9a4902440a38a34
    kube-apiserver.hypershift.openshift.io/config-hash: 584b404eba13e37afb9f215a447a9006
  creationTimestamp: '2024-03-22T05:02:51Z'
  generation: 1
  labels:
    app: kube-apiserver
    hypershift.openshift.io/control-plane-component: kube-apiserver
    hypershift.openshift.io/hosted-control-plane: clusters-demo
    hypershift.openshift.io/request-serving-component: 'true'
    pod-template-hash: 4d49d846d4
  name: kube-apiserver-4d49d846d4-dknnb
  namespace: clusters-demo
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-4d49d846d4
    uid: d2c0cf29-5e71-42d9-9f13-6753433eb824
  resourceVersion: '2847'
  uid: f73a5f70-46d9-4035-b6db-05156e0a46ad
spec:
  automountServiceAccountToken: false
  containers:
  - args:
    - -c
    - 'until oc apply -f /work; do sleep 1; done

      sleep infinity

      '
    command:
    - /bin/bash
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imagePullPolicy: IfNotPresent
    name: apply-bootstrap
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /work
      name: bootstrap-manifests
    - mountPath: /var/secrets/localhost-kubeconfig
      name: localhost-kubeconfig
  - args:
    - kube-apiserver
    - --openshift-config=/etc/kubernetes/config/config.json
    - -v2
    - --encryption-provider-config=/etc/kubernetes/secret-encryption/config.yaml
    command:
    - hyperkube
    env:
    - name: HOST_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.podIP
    image: registry.example.com/ocp/art-dev@sha256:70425a246c20f0146bb8103588b04b2a453694e2cef65cb5e64d556701364a30
    imagePullPolicy: IfNotPresent
    livenessProbe:
      failureThreshold: 6
      httpGet:
        path: livez?exclude=etcd
        port: client
        scheme: HTTPS
      initialDelaySeconds: 300
      periodSeconds: 180
      successThreshold: 1
      timeoutSeconds: 160
    name: kube-apiserver
    ports:
    - containerPort: 6443
      name: client
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      httpGet:
        path: readyz
        port: client
        scheme: HTTPS
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 10
    resources:
      requests:
        cpu: 350m
        memory: 2Gi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/kubernetes/certs/aggregator-ca
      name: aggregator-ca
    - mountPath: /etc/kubernetes/certs/aggregator
      name: aggregator-crt
    - mountPath: /etc/kubernetes/audit
      name: audit-config
    - mountPath: /etc/kubernetes/auth
      name: auth-config
    - mountPath: /etc/kubernetes/auth-token-webhook
      name: auth-token-webhook-config
    - mountPath: /etc/kubernetes/certs/client-ca
      name: client-ca
    - mountPath: /etc/kubernetes/egress-selector
      name: egress-selector-config
    - mountPath: /etc/kubernetes/certs/etcd-ca
      name: etcd-ca
    - mountPath: /etc/kubernetes/certs/etcd
      name: etcd-client-crt
    - mountPath: /etc/kubernetes/config
      name: kas-config
    - mountPath: /etc/kubernetes/secret-encryption
      name: kas-secret-encryption-config
    - mountPath: /etc/kubernetes/certs/konnectivity-ca
      name: konnectivity-ca
    - mountPath: /etc/kubernetes/certs/konnectivity-client
      name: konnectivity-client
    - mountPath: /etc/kubernetes/certs/kubelet-ca
      name: kubelet-client-ca
    - mountPath: /etc/kubernetes/certs/kubelet
      name: kubelet-client-crt
    - mountPath: /var/log/kube-apiserver
      name: logs
    - mountPath: /etc/kubernetes/oauth
      name: oauth-metadata
    - mountPath: /etc/kubernetes/certs/server
      name: server-crt
    - mountPath: /etc/kubernetes/secrets/svcacct-key
      name: svcacct-key
    workingDir: /var/log/kube-apiserver
  - args:
    - --cluster-cert
    - /etc/konnectivity/cluster/tls.crt
    - --cluster-key
    - /etc/konnectivity/cluster/tls.key
    - --server-cert
    - /etc/konnectivity/server/tls.crt
    - --server-key
    - /etc/konnectivity/server/tls.key
    - --server-ca-cert
    - /etc/konnectivity/ca/ca.crt
    - --server-port
    - '8090'
    - --mode=http-connect
    command:
    - /usr/bin/proxy-server
    image: registry.example.com/ocp/art-dev@sha256:090550f89aa87d2ff49e529560c2037a8f5eaf736bba8bb6de1f58d4defbc183
    imagePullPolicy: IfNotPresent
    name: konnectivity-server
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/konnectivity/cluster
      name: cluster-certs
    - mountPath: /etc/konnectivity/ca
      name: konnectivity-ca
    - mountPath: /etc/konnectivity/server
      name: server-certs
  - command:
    - /usr/bin/tail
    - -c+1
    - -F
    - /var/log/kube-apiserver/audit.log
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imagePullPolicy: IfNotPresent
    name: audit-logs
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/log/kube-apiserver
      name: logs
  - command:
    - /usr/bin/aws-pod-identity-webhook
    - --in-cluster=false
    - --kubeconfig=/var/run/app/kubeconfig/kubeconfig
    - --port=4443
    - --tls-cert=/var/run/app/certs/tls.crt
    - --tls-key=/var/run/app/certs/tls.key
    image: registry.example.com/ocp/art-dev@sha256:691b754fdcf4b6cf8b0fa8ededb64f0880fbed79306063c357b206da4f836db3
    imagePullPolicy: IfNotPresent
    name: aws-pod-identity-webhook
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/app/certs
      name: aws-pod-identity-webhook-serving-certs
    - mountPath: /var/run/app/kubeconfig
      name: aws-pod-identity-webhook-kubeconfig
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  initContainers:
  - args:
    - -c
    - '/usr/bin/render --asset-output-dir output --payload-version=4.16.0-0.nightly-2024-03-21-152650

      cp output/manifests/* /work

      '
    command:
    - /bin/bash
    image: registry.example.com/ocp/art-dev@sha256:c1b2d37b23f415e2c3e17aecfd3c1767f32abdf2176487e343d8ce8c3e0c3512
    imagePullPolicy: IfNotPresent
    name: init-bootstrap
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /work
      name: bootstrap-manifests
  - args:
    - -c
    - 'while ! nslookup etcd-client.clusters-demo.svc; do sleep 1; done

      '
    command:
    - /bin/bash
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imagePullPolicy: IfNotPresent
    name: wait-for-etcd
    resources:
      requests:
        cpu: 10m
        memory: 10Mi
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  nodeName: ip-10-0-2-11.ec2.internal
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 95
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - emptyDir: {}
    name: logs
  - configMap:
      defaultMode: 420
      name: kas-config
    name: kas-config
  - configMap:
      defaultMode: 420
      name: auth-config
    name: auth-config
  - configMap:
      defaultMode: 420
      name: kas-audit-config
    name: audit-config
  - configMap:
      defaultMode: 420
      name: konnectivity-ca-bundle
    name: konnectivity-ca
  - name: server-crt
    secret:
      defaultMode: 416
      secretName: kas-server-crt
  - name: aggregator-crt
    secret:
      defaultMode: 416
      secretName: kas-aggregator-crt
  - configMap:
      defaultMode: 420
      name: aggregator-client-ca
    name: aggregator-ca
  - name: svcacct-key
    secret:
      defaultMode: 416
      secretName: sa-signing-key
  - configMap:
      defaultMode: 420
      name: etcd-ca
    name: etcd-ca
  - name: etcd-client-crt
    secret:
      defaultMode: 416
      secretName: etcd-client-tls
  - configMap:
      defaultMode: 420
      name: oauth-metadata
    name: oauth-metadata
  - name: auth-token-webhook-config
    secret:
      defaultMode: 416
      secretName: kas-authentication-token-webhook-config
  - configMap:
      defaultMode: 420
      name: client-ca
    name: client-ca
  - name: kubelet-client-crt
    secret:
      defaultMode: 416
      secretName: kas-kubelet-client-crt
  - configMap:
      defaultMode: 420
      name: client-ca
    name: kubelet-client-ca
  - name: konnectivity-client
    secret:
      defaultMode: 416
      secretName: konnectivity-client
  - configMap:
      defaultMode: 420
      name: kas-egress-selector-config
    name: egress-selector-config
  - name: kas-secret-encryption-config
    secret:
      defaultMode: 416
      secretName: kas-secret-encryption-config
  - emptyDir: {}
    name: bootstrap-manifests
  - name: localhost-kubeconfig
    secret:
      defaultMode: 416
      secretName: localhost-kubeconfig
  - name: server-certs
    secret:
      defaultMode: 416
      secretName: konnectivity-server
  - name: cluster-certs
    secret:
      defaultMode: 416
      secretName: konnectivity-cluster
  - name: aws-pod-identity-webhook-serving-certs
    secret:
      defaultMode: 416
      secretName: aws-pod-identity-webhook-serving-cert
  - name: aws-pod-identity-webhook-kubeconfig
    secret:
      defaultMode: 416
      secretName: aws-pod-identity-webhook-kubeconfig
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: '2024-03-22T05:02:51Z'
    status: 'True'
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: '2024-03-22T10:00:51Z'
    reason: ContainersNotReady
    status: 'False'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2024-03-22T10:00:51Z'
    reason: ContainersNotReady
    status: 'False'
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: '2024-03-22T05:02:51Z'
    status: 'True'
    type: PodScheduled
  containerStatuses:
  - containerID: cri-o://610e62c5d03df614de4bcfeaf9849ec8ec732375c9ec453c83ff0caaad68d6e7
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imageID: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    lastState: {}
    name: apply-bootstrap
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: '2024-03-22T05:02:55Z'
  - containerID: cri-o://03508cff462150e57ed5fe6b14a79fbbaaa50408f9bdbc47abd7074b00668b63
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imageID: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    lastState: {}
    name: audit-logs
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: '2024-03-22T05:02:55Z'
  - containerID: cri-o://b6dbb89c1705bbe8cb5b08bc73a3933ddcec60d59698bd5b5ec9a01ebfbb7917
    image: registry.example.com/ocp/art-dev@sha256:691b754fdcf4b6cf8b0fa8ededb64f0880fbed79306063c357b206da4f836db3
    imageID: registry.example.com/ocp/art-dev@sha256:691b754fdcf4b6cf8b0fa8ededb64f0880fbed79306063c357b206da4f836db3
    lastState: {}
    name: aws-pod-identity-webhook
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: '2024-03-22T05:02:55Z'
  - containerID: cri-o://5f19ffffb20e12fc31d835bf0f21729ac7abe62a815b6b77c4be52e56b9890df
    image: registry.example.com/ocp/art-dev@sha256:090550f89aa87d2ff49e529560c2037a8f5eaf736bba8bb6de1f58d4defbc183
    imageID: registry.example.com/ocp/art-dev@sha256:090550f89aa87d2ff49e529560c2037a8f5eaf736bba8bb6de1f58d4defbc183
    lastState: {}
    name: konnectivity-server
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: '2024-03-22T05:02:55Z'
  - containerID: cri-o://11b1ea7a1edef93b7c4e0127df5585386be692143b2ca533d8758b71458e9fb0
    image: registry.example.com/ocp/art-dev@sha256:70425a246c20f0146bb8103588b04b2a453694e2cef65cb5e64d556701364a30
    imageID: registry.example.com/ocp/art-dev@sha256:70425a246c20f0146bb8103588b04b2a453694e2cef65cb5e64d556701364a30
    lastState: {}
    name: kube-apiserver
    ready: false
    restartCount: 0
    started: true
    state:
      running:
        startedAt: '2024-03-22T10:00:51Z'
  hostIP: 10.0.2.11
  initContainerStatuses:
  - containerID: cri-o://0d21d70a787c093eed7456edac0d22f60255af44f231e993036a31f45bb3a23a
    image: registry.example.com/ocp/art-dev@sha256:c1b2d37b23f415e2c3e17aecfd3c1767f32abdf2176487e343d8ce8c3e0c3512
    imageID: registry.example.com/ocp/art-dev@sha256:c1b2d37b23f415e2c3e17aecfd3c1767f32abdf2176487e343d8ce8c3e0c3512
    lastState: {}
    name: init-bootstrap
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        containerID: cri-o://0d21d70a787c093eed7456edac0d22f60255af44f231e993036a31f45bb3a23a
        exitCode: 0
        finishedAt: '2024-03-22T05:02:54Z'
        reason: Completed
        startedAt: '2024-03-22T05:02:52Z'
  - containerID: cri-o://1bc734ba20a8d8ed86dd740c258551780f0a70d9cd5a0bf6ebdfcc03e8024a0f
    image: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    imageID: registry.example.com/ocp/art-dev@sha256:0591af90460bdf555da41e1f336242646d559f08604d6f0f68cb4e87893f7416
    lastState: {}
    name: wait-for-etcd
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        containerID: cri-o://1bc734ba20a8d8ed86dd740c258551780f0a70d9cd5a0bf6ebdfcc03e8024a0f
        exitCode: 0
        finishedAt: '2024-03-22T05:02:54Z'
        reason: Completed
        startedAt: '2024-03-22T05:02:52Z'
  phase: Running
  podIP: 10.129.2.164
  podIPs:
  - ip: 10.129.2.164
  qosClass: Burstable
  startTime: '2024-03-22T05:02:51Z'

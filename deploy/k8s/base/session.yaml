apiVersion: apps/v1
kind: Deployment
metadata:
  name: session
spec:
  # The autoscaler sets the replicas. An old pod is stopped only once a new one is there to take its matches.
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  minReadySeconds: 5
  # A pod of an old game version holds its node's port until its matches end, and a new one may have to wait for it.
  progressDeadlineSeconds: 2400
  selector: {matchLabels: {app.kubernetes.io/name: session}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: session}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "7720"}
    spec:
      serviceAccountName: session
      terminationGracePeriodSeconds: 1830
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      # The hostPort already keeps these pods on different nodes.
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: session}}
      containers:
        - name: session
          image: tickhall
          args: [session]
          envFrom:
            - configMapRef: {name: fleet}
            - configMapRef: {name: session}
          env:
            - name: TICKHALL_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: TICKHALL_NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
            - name: TICKHALL_PEER_ADDRESS
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          ports:
            - {name: game, containerPort: 7710, hostPort: 7710, protocol: UDP}
            - {name: requests, containerPort: 7710, hostPort: 7710, protocol: TCP}
            - {name: admin, containerPort: 7720}
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
            terminationGracePeriodSeconds: 30 # or a process that hangs would have the pod's half hour to exit
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi} # a throttled pod ticks late, so keep the limit well above its use
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: etcd-client, mountPath: /etcd-client, readOnly: true}
      volumes:
        - {name: etcd-client, secret: {secretName: etcd-client}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: session
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: session}
  minReplicas: 2 # a match's standby needs a second pod
  maxReplicas: 20
  metrics:
    # This must be less than a full pod uses, or the seats run out before a pod is added.
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 40}}
  behavior:
    scaleUp:
      stabilizationWindowSeconds: 0
    scaleDown:
      stabilizationWindowSeconds: 600
      policies: [{type: Pods, value: 1, periodSeconds: 60}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: session
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app.kubernetes.io/name: session}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: session
---
# A pod reads its node to learn the public address. RBAC cannot narrow that to the pod's own node.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tickhall-session
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tickhall-session
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tickhall-session}
subjects:
  - {kind: ServiceAccount, name: session}

apiVersion: apps/v1
kind: Deployment
metadata:
  name: lobby
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector: {matchLabels: {app.kubernetes.io/name: lobby}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: lobby}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "7720"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: lobby}}
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: lobby}}
      containers:
        - name: lobby
          image: tickhall
          args: [lobby]
          envFrom:
            - configMapRef: {name: fleet}
            - configMapRef: {name: lobby}
          env:
            - name: TICKHALL_OPERATOR_KEY
              valueFrom: {secretKeyRef: {name: keys, key: operator}}
            - name: TICKHALL_BACKEND_KEY
              valueFrom: {secretKeyRef: {name: keys, key: backend}}
          ports:
            - {name: https, containerPort: 7700}
            - {name: admin, containerPort: 7720}
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop: {sleep: {seconds: 5}} # until the Service has stopped sending calls here
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: lobby-tls, mountPath: /lobby-tls, readOnly: true}
            - {name: etcd-client, mountPath: /etcd-client, readOnly: true}
      volumes:
        - {name: lobby-tls, secret: {secretName: lobby-tls}}
        - {name: etcd-client, secret: {secretName: etcd-client}}
---
apiVersion: v1
kind: Service
metadata:
  name: lobby
spec:
  type: LoadBalancer
  # Sign-ins are limited by the caller's address, which the other policy would replace with a node's.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: lobby}
  ports:
    - {name: https, port: 443, targetPort: https}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lobby
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app.kubernetes.io/name: lobby}}

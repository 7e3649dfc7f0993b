apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: {app.kubernetes.io/part-of: tickhall}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector: {matchLabels: {app.kubernetes.io/name: gateway}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway, app.kubernetes.io/part-of: tickhall}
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
          labelSelector: {matchLabels: {app.kubernetes.io/name: gateway}}
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: gateway}}
      containers:
        - name: gateway
          image: tickhall
          args: [gateway, --listen=:7730, --tls-cert=/gateway-tls/tls.crt, --tls-key=/gateway-tls/tls.key]
          envFrom:
            - configMapRef: {name: fleet}
          env:
            - {name: GOMEMLIMIT, value: 450MiB} # change it with the memory limit
          ports:
            - {name: https, containerPort: 7730}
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
            preStop: {sleep: {seconds: 5}} # until the Service has stopped sending players here
          resources:
            requests: {cpu: "2", memory: 256Mi} # for the default of 500 tunnels
            limits: {cpu: "4", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: gateway-tls, mountPath: /gateway-tls, readOnly: true}
            - {name: etcd-client, mountPath: /etcd-client, readOnly: true}
      volumes:
        - {name: gateway-tls, secret: {secretName: gateway-tls}}
        - {name: etcd-client, secret: {secretName: etcd-client}}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  labels: {app.kubernetes.io/part-of: tickhall}
spec:
  type: LoadBalancer
  # Tunnels are limited by the player's address, which the other policy would replace with a node's.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: gateway}
  ports:
    - {name: https, port: 443, targetPort: https}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
  labels: {app.kubernetes.io/part-of: tickhall}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app.kubernetes.io/name: gateway}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
  labels: {app.kubernetes.io/part-of: tickhall}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: gateway}}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7730}]

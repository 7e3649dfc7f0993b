apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: etcd
spec:
  serviceName: etcd-peers
  replicas: 3
  podManagementPolicy: Parallel # no member is ready before a second one is up
  selector: {matchLabels: {app.kubernetes.io/name: etcd}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: etcd}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "2381"}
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
          labelSelector: {matchLabels: {app.kubernetes.io/name: etcd}}
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app.kubernetes.io/name: etcd}}
      containers:
        - name: etcd
          image: tickhall-etcd
          env:
            - name: ETCD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: ETCD_INITIAL_CLUSTER
              value: etcd-0=https://etcd-0.etcd-peers:2380,etcd-1=https://etcd-1.etcd-peers:2380,etcd-2=https://etcd-2.etcd-peers:2380
            - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "https://$(ETCD_NAME).etcd-peers:2380"}
            - {name: ETCD_ADVERTISE_CLIENT_URLS, value: "https://$(ETCD_NAME).etcd-peers:2379"}
            - {name: ETCD_LISTEN_PEER_URLS, value: "https://0.0.0.0:2380"}
            - {name: ETCD_LISTEN_CLIENT_URLS, value: "https://0.0.0.0:2379"}
            - {name: ETCD_LISTEN_METRICS_URLS, value: "http://0.0.0.0:2381"}
            - {name: ETCD_DATA_DIR, value: /data/etcd}
            - {name: ETCD_QUOTA_BACKEND_BYTES, value: "2147483648"}
            # The lobby compacts every minute. This is for when no lobby runs.
            - {name: ETCD_AUTO_COMPACTION_MODE, value: periodic}
            - {name: ETCD_AUTO_COMPACTION_RETENTION, value: 10m}
            - {name: ETCD_CLIENT_CERT_AUTH, value: "true"}
            - {name: ETCD_CERT_FILE, value: /etcd-server/tls.crt}
            - {name: ETCD_KEY_FILE, value: /etcd-server/tls.key}
            - {name: ETCD_TRUSTED_CA_FILE, value: /etcd-server/ca.crt}
            - {name: ETCD_PEER_CLIENT_CERT_AUTH, value: "true"}
            - {name: ETCD_PEER_CERT_FILE, value: /etcd-server/tls.crt}
            - {name: ETCD_PEER_KEY_FILE, value: /etcd-server/tls.key}
            - {name: ETCD_PEER_TRUSTED_CA_FILE, value: /etcd-server/ca.crt}
            # A peer is known by its certificate's name, and not by a lookup of its address, which lags a restart.
            - {name: ETCD_PEER_CERT_ALLOWED_CN, value: etcd-server}
            - {name: ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION, value: "true"}
          ports:
            - {name: client, containerPort: 2379}
            - {name: peer, containerPort: 2380}
            - {name: admin, containerPort: 2381}
          startupProbe:
            httpGet: {path: /livez, port: admin}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /livez, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: etcd-server, mountPath: /etcd-server, readOnly: true}
      volumes:
        - {name: etcd-server, secret: {secretName: etcd-server}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}} # room for the quota, a defragmentation and a restore
---
apiVersion: v1
kind: Service
metadata:
  name: etcd-peers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: etcd}
  ports:
    - {name: client, port: 2379}
    - {name: peer, port: 2380}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: etcd
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app.kubernetes.io/name: etcd}}
